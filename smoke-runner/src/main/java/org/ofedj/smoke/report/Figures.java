package org.ofedj.smoke.report;

import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a check measured: one-way latency in microseconds, and bandwidth in Gb/s. */
public record Figures(@Nullable Double latencyUs, @Nullable Double gbitPerS) {
  public static final Figures NONE = new Figures(null, null);

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ");
    if (latencyUs != null) {
      text.add(String.format(Locale.ROOT, "%.2f us", latencyUs));
    }
    if (gbitPerS != null) {
      text.add(String.format(Locale.ROOT, "%.3f Gb/s", gbitPerS));
    }
    return text.toString();
  }
}
