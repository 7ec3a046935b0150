package org.ofedj.smoke.check;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.ofedj.builder.manifest.SmokePlaceholder;
import org.ofedj.smoke.fabric.Endpoint;
import org.ofedj.smoke.node.Ending;
import org.ofedj.smoke.node.Job;
import org.ofedj.smoke.node.Node;
import org.ofedj.smoke.node.Outcome;
import org.ofedj.smoke.soak.LeakWatch;

/** A check with a server at one end and a client at the other. */
record ClientServer(Trial trial) {
  /** How long one end may take to notice by itself that the other has failed, and to say so. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(3);

  Attempt withFreshServer() throws IOException, InterruptedException {
    String port = trial.pair().server().node().agent().freePort();
    try (Job server = startServer(port)) {
      Outcome client = visit(server, port);
      Outcome served = client.good() ? server.await(trial.patience()) : server.dismiss(LAST_WORDS);
      return trial.conclude(client, List.of(served));
    }
  }

  /** One server meets the clients of all rounds, and is watched for leaks meanwhile. */
  Attempt withOneServer() throws IOException, InterruptedException {
    Node node = trial.pair().server().node();
    String port = node.agent().freePort();
    try (Job server = startServer(port)) {
      LeakWatch watch = new LeakWatch(node, server);
      Attempt attempt = trial.repeat(() -> oneRound(server, port, watch));
      if (attempt.failed()) {
        return attempt;
      }
      Attempt served =
          trial.bench().examine(trial.heading(), List.of(server.dismiss(Duration.ZERO)));
      return attempt.failingIf(served.failure()).failingIf(watch.leak());
    }
  }

  private Attempt oneRound(Job server, String port, LeakWatch watch)
      throws IOException, InterruptedException {
    Outcome client = visit(server, port);
    if (!client.ending().equals(Ending.SUCCESS)) {
      return trial.conclude(client, List.of(server.dismiss(LAST_WORDS)));
    }
    if (trial.bench().workload().soaks()) {
      watch.read();
    }
    return trial.conclude(client, List.of());
  }

  private Job startServer(String port) throws InterruptedException {
    Endpoint end = trial.pair().server();
    Job server = trial.start(end, bindings(end, port), trial.table().server().command());
    if (trial.table().server().refused().isEmpty()) {
      try (Job listening = end.node().agent().watchPort(port)) {
        server.whenEnded(ended -> listening.close());
        listening.await(trial.patience());
      }
    }
    return server;
  }

  /** Runs the client, and again for as long as a server that is still starting refuses it. */
  private Outcome visit(Job server, String port) throws InterruptedException {
    Endpoint end = trial.pair().client();
    String refused = trial.table().server().refused();
    Instant latest = Instant.now().plus(trial.patience());
    while (true) {
      try (Job client = trial.start(end, bindings(end, port), trial.table().command())) {
        server.whenEnded(
            served -> {
              if (!served.good()) {
                client.closeAfter(LAST_WORDS);
              }
            });
        Outcome outcome = client.await(trial.patience());
        boolean tooEarly =
            !outcome.good() && !refused.isEmpty() && outcome.text().contains(refused);
        if (!tooEarly || !server.running() || Instant.now().isAfter(latest)) {
          return outcome;
        }
      }
    }
  }

  private Bindings bindings(Endpoint end, String port) {
    return trial.bindings(end).with(SmokePlaceholder.TCP_PORT, port);
  }
}
