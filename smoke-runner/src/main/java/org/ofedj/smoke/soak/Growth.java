package org.ofedj.smoke.soak;

import java.util.Collections;
import java.util.List;
import java.util.Optional;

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
   * Cuts the rounds after the first into four parts, and finds growth when the lowest value of each
   * is above that of the part before, by {@code least} in all. Lowest values ignore what a process
   * holds for a moment, and a cache that fills up stops rising.
   */
  public static Optional<Growth> in(List<Long> values, long least) {
    if (values.size() < FEWEST_ROUNDS) {
      return Optional.empty();
    }
    List<Long> warm = values.subList(1, values.size());
    long[] floors = new long[PARTS];
    for (int part = 0; part < PARTS; part++) {
      floors[part] =
          Collections.min(
              warm.subList(part * warm.size() / PARTS, (part + 1) * warm.size() / PARTS));
      if (part > 0 && floors[part] <= floors[part - 1]) {
        return Optional.empty();
      }
    }
    if (floors[PARTS - 1] - floors[0] < least) {
      return Optional.empty();
    }
    int lastAtFloor = values.lastIndexOf(floors[0]) + 1;
    return Optional.of(new Growth(lastAtFloor + 1, floors[0], values.get(values.size() - 1)));
  }
}
