package org.ofedj.smoke.check;

import java.time.Duration;
import java.util.Optional;

/**
 * How hard the checks work. What the user leaves open depends on the device, since emulation is
 * about a thousand times slower than hardware.
 *
 * @param pairs the queue pairs that a sweep runs at once
 * @param rounds how often each check is repeated; more than once is a soak
 * @param patience how long a program may be silent
 */
public record Workload(
    Optional<Integer> iterations,
    Optional<Integer> maxBytes,
    int pairs,
    int rounds,
    Optional<Duration> patience) {
  public static final Workload QUICK =
      new Workload(Optional.empty(), Optional.empty(), 2, 1, Optional.empty());

  public int iterations(boolean emulated) {
    return iterations.orElse(emulated ? 5 : 1000);
  }

  public int maxBytes(boolean emulated) {
    return maxBytes.orElse(emulated ? 64 << 10 : 1 << 20);
  }

  public Duration patience(boolean emulated) {
    return patience.orElse(Duration.ofSeconds(emulated ? 120 : 40));
  }

  public boolean soaks() {
    return rounds > 1;
  }

  /** The memory that a sweep holds when both ends share a node: two boxes, and one. */
  public long buffers(boolean emulated) {
    return 3L * pairs * maxBytes(emulated);
  }
}
