package org.ofedj.smoke.check;

import java.io.IOException;
import java.util.List;
import org.ofedj.smoke.diagnosis.Autopsy;
import org.ofedj.smoke.node.Outcome;
import org.ofedj.smoke.node.Staging;
import org.ofedj.smoke.report.Transcript;
import org.ofedj.smoke.target.Cluster;

/** What all checks of a run share. */
public record Bench(Cluster cluster, Staging staging, Workload workload, Transcript transcript) {
  /** Records jobs that have ended, and finds the cause if any of them failed. */
  public Attempt examine(String heading, List<Outcome> outcomes)
      throws IOException, InterruptedException {
    transcript.add(heading, outcomes);
    return outcomes.stream().allMatch(Outcome::good)
        ? Attempt.PASSED
        : Attempt.PASSED.failing(new Autopsy(cluster.nodes(), outcomes, staging.payload()).cause());
  }
}
