package org.ofedj.smoke.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GrowthTest {
  @Test
  void slowLeakUnderNoiseIsFound() {
    Random random = new Random(1);

    assertThat(Growth.in(series(735, round -> 9000 + round / 2 + random.nextInt(400)), 64))
        .isPresent();
  }

  @Test
  void leakIsDatedFromItsFirstRound() {
    assertThat(Growth.in(series(40, round -> 10 + Math.max(0, round - 6)), 1))
        .contains(new Growth(7, 10, 44));
  }

  @Test
  void leakThatBeginsLateIsFound() {
    assertThat(Growth.in(series(100, round -> 10 + Math.max(0, round - 60)), 1))
        .contains(new Growth(61, 10, 50));
  }

  @Test
  void warmUpNoiseAndASingleStepAreNoLeak() {
    Random random = new Random(1);

    assertThat(Growth.in(series(100, round -> 100 * Math.min(round, 30)), 64)).isEmpty();
    assertThat(Growth.in(series(100, round -> 9000 + random.nextInt(400)), 64)).isEmpty();
    assertThat(Growth.in(series(100, round -> round < 70 ? 10 : 500), 1)).isEmpty();
  }

  private static List<Long> series(int rounds, UnaryOperator<Integer> value) {
    return IntStream.rangeClosed(1, rounds).mapToObj(round -> (long) value.apply(round)).toList();
  }
}
