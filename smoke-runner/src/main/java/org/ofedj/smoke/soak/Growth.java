package org.ofedj.smoke.soak;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A rise that does not come down again.
 *
 * @param since the round, counted from 1, from which the value stayed above {@code from}
 */
public record Growth(int since, long from, long to) {
  private static final int PARTS = 4;

  /** One round to warm up, and one for each part. */
  public static final int FEWEST_ROUNDS = 1 + PARTS;

  /**
   * Looks for a rise of {@code least} or more in the rounds after the first, and failing that in
   * their later half, for a leak that begins late.
   */
  public static Optional<Growth> in(List<Long> values, long least) {
    return Stream.of(1, values.size() / 2)
        .filter(start -> values.size() - start >= PARTS)
        .map(start -> floors(values.subList(start, values.size())))
        .filter(floors -> rises(floors) && floors.get(PARTS - 1) - floors.get(0) >= least)
        .map(floors -> floors.get(0))
        .map(from -> new Growth(values.lastIndexOf(from) + 2, from, values.get(values.size() - 1)))
        .findFirst();
  }

  /** The lowest value of each part, which ignores what a process holds only for a moment. */
  private static List<Long> floors(List<Long> values) {
    int size = values.size();
    return IntStream.range(0, PARTS)
        .mapToObj(i -> Collections.min(values.subList(i * size / PARTS, (i + 1) * size / PARTS)))
        .toList();
  }

  /** A cache that fills up stops rising; a leak does not. */
  private static boolean rises(List<Long> floors) {
    return IntStream.range(1, PARTS).allMatch(i -> floors.get(i) > floors.get(i - 1));
  }
}
