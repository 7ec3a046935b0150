package org.ofedj.smoke.check;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.ofedj.builder.catalog.SmokePlaceholder;
import org.ofedj.smoke.fabric.Endpoint;
import org.ofedj.smoke.node.FinishedJob;
import org.ofedj.smoke.node.Job;
import org.ofedj.smoke.node.Node;
import org.ofedj.smoke.node.Termination;
import org.ofedj.smoke.soak.LeakWatch;

/** A check with a server at one end and a client at the other. */
record ClientServer(CheckOnPair check) {
  /** How long one end may take to notice by itself that the other has failed, and to say so. */
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(3);

  /** Soft-iWARP refuses the call itself and sends no event, after which rping never ends. */
  private static final Pattern REFUSED_AT_ONCE =
      Pattern.compile("rdma_connect: Connection refused");

  Attempt withFreshServer() throws IOException, InterruptedException {
    String port = check.context().tcpPorts().free(check.pair().server().node());
    Attempt path = tryPath(port);
    if (path.failed()) {
      return path;
    }
    try (Job server = startServer(port)) {
      List<String> notListening = awaitListening(server, port);
      FinishedJob client = runClient(server, port);
      FinishedJob served =
          client.good() ? server.await(check.patience()) : server.dismiss(TIME_TO_REPORT);
      return check.conclude(client, List.of(served)).citing(notListening);
    }
  }

  /** One server meets the clients of all rounds, and is watched for leaks meanwhile. */
  Attempt withOneServer() throws IOException, InterruptedException {
    Node node = check.pair().server().node();
    String port = check.context().tcpPorts().free(node);
    Attempt path = tryPath(port);
    if (path.failed()) {
      return path;
    }
    try (Job server = startServer(port)) {
      List<String> notListening = awaitListening(server, port);
      LeakWatch watch = new LeakWatch(node, server);
      Attempt attempt = check.repeat(() -> oneRound(server, port, watch));
      if (attempt.failed()) {
        return attempt.citing(notListening);
      }
      Attempt served =
          check.context().examine(check.heading(), List.of(server.dismiss(Duration.ZERO)));
      return attempt.failingIf(served.failure()).failingIf(watch.leak());
    }
  }

  private Attempt oneRound(Job server, String port, LeakWatch watch)
      throws IOException, InterruptedException {
    FinishedJob client = runClient(server, port);
    if (!client.termination().equals(Termination.SUCCESS)) {
      return check.conclude(client, List.of(server.dismiss(TIME_TO_REPORT)));
    }
    if (check.context().workload().soaks()) {
      watch.read();
    }
    return check.conclude(client, List.of());
  }

  /** Behind a firewall a client would only hang, or blame its server. */
  private Attempt tryPath(String port) throws InterruptedException {
    return check.table().server().refused().isEmpty()
        ? Attempt.PASSED.failingIf(
            check.context().tcpPorts().blocked(check.pair(), port, check.patience()))
        : Attempt.PASSED;
  }

  private Job startServer(String port) {
    Endpoint end = check.pair().server();
    return check.start(end, values(end, port), check.table().server().command());
  }

  /**
   * Returns the evidence against a server that runs but does not listen, should its client fail.
   */
  private List<String> awaitListening(Job server, String port) throws InterruptedException {
    if (!check.table().server().refused().isEmpty()) {
      return List.of();
    }
    Node node = check.pair().server().node();
    try (Job listening = node.agent().watchPort(port)) {
      server.whenEnded(ended -> listening.close());
      return listening.await(check.patience()).termination() instanceof Termination.Hung hung
          ? List.of(
              "the server, %s on %s, was not listening on TCP port %s after %d s"
                  .formatted(server.program(), node, port, hung.waited().toSeconds()))
          : List.of();
    }
  }

  /** Runs the client, and again for as long as a server that is still starting refuses it. */
  private FinishedJob runClient(Job server, String port) throws InterruptedException {
    Endpoint end = check.pair().client();
    Instant latest = Instant.now().plus(check.patience());
    while (true) {
      try (Job client = check.start(end, values(end, port), check.table().command())) {
        server.whenEnded(
            served -> {
              if (!served.good()) {
                client.closeAfter(TIME_TO_REPORT);
              }
            });
        if (!isRefused(client) || !server.running() || Instant.now().isAfter(latest)) {
          return client.await(check.patience());
        }
      }
    }
  }

  private boolean isRefused(Job client) throws InterruptedException {
    String refused = check.table().server().refused();
    if (refused.isEmpty()) {
      return false;
    }
    if (client.awaitLine(REFUSED_AT_ONCE, check.patience()).isPresent()) {
      return true;
    }
    FinishedJob finished = client.await(check.patience());
    return !finished.good() && finished.text().contains(refused);
  }

  private PlaceholderValues values(Endpoint end, String port) {
    return check.values(end).with(SmokePlaceholder.TCP_PORT, port);
  }
}
