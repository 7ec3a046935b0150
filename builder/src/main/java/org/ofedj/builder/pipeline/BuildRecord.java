package org.ofedj.builder.pipeline;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ofedj.builder.dist.PackageSet;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.manifest.Manifest;
import org.ofedj.builder.result.Result;
import org.ofedj.builder.source.Archive;

/** {@code reports/build.json}: what a run did and why, and every input of every component. */
public record BuildRecord(
    int format,
    Verdict verdict,
    String prefix,
    int jobs,
    double seconds,
    Map<String, Span> stages,
    List<Component> components) {
  static final int FORMAT = 1;

  /** How a run ended; these are the exit statuses 0, 1 and 2. */
  public enum Verdict {
    @SerializedName("passed")
    PASSED,
    @SerializedName("failed")
    FAILED,
    @SerializedName("incomplete")
    INCOMPLETE
  }

  /** What became of a component. */
  public enum State {
    @SerializedName("built")
    BUILT,
    @SerializedName("reused")
    REUSED,
    @SerializedName("failed")
    FAILED,
    @SerializedName("skipped")
    SKIPPED
  }

  /** A stretch of time, in seconds from the start of the run. */
  public record Span(double began, double seconds) {}

  /** One component. What the run did not get far enough to know is absent, or empty. */
  public record Component(
      ComponentName name,
      String version,
      int release,
      List<ComponentName> depends,
      State state,
      @Nullable String reason,
      @Nullable Archive source,
      SortedMap<String, String> inputs,
      List<PackageSet.Rpm> rpms,
      @Nullable Span time,
      double rpmbuildSeconds) {

    static Component of(
        Manifest manifest, @Nullable Job job, @Nullable Outcome outcome, Timeline timeline) {
      State state = outcome == null ? State.SKIPPED : State.FAILED;
      Optional<Result> result = Optional.empty();
      if (outcome instanceof Outcome.Passed passed) {
        state = passed.reason().isPresent() ? State.BUILT : State.REUSED;
        result = Optional.of(passed.built().result());
      } else if (outcome instanceof Outcome.Refused refused) {
        result = Optional.of(refused.built().result());
      }
      return new Component(
          manifest.name(),
          manifest.version(),
          manifest.release(),
          manifest.depends(),
          state,
          outcome == null ? null : outcome.reason().map(Object::toString).orElse(null),
          job == null ? null : job.source(),
          result
              .map(Result::inputs)
              .orElse(job == null ? new TreeMap<>() : job.ownInputs().values()),
          result.map(Result::rpms).orElse(List.of()),
          timeline.of(manifest.name()),
          timeline.secondsInRpmbuild(manifest.name()));
    }
  }
}
