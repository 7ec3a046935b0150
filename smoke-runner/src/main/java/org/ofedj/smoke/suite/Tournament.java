package org.ofedj.smoke.suite;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ofedj.smoke.check.Attempt;
import org.ofedj.smoke.check.Bench;
import org.ofedj.smoke.check.Check;
import org.ofedj.smoke.check.Trial;
import org.ofedj.smoke.fabric.Endpoint;
import org.ofedj.smoke.fabric.Pair;
import org.ofedj.smoke.fabric.Rounds;
import org.ofedj.smoke.node.Parallel;
import org.ofedj.smoke.report.Figures;
import org.ofedj.smoke.report.Result;

/** One check across one rail, in rounds, with each failure narrowed to the port at fault. */
public final class Tournament {
  /** Every size of every pair of a large cluster would not fit in memory, nor in a report. */
  private static final int MOST_CURVES = 16;

  private final Bench bench;
  private final Check check;
  private final Limits limits;
  private final Map<Pair<Endpoint>, Played> played = new LinkedHashMap<>();
  private @Nullable List<Figures> peers;

  private record Played(Attempt attempt, Duration time) {}

  public Tournament(Bench bench, Check check, Limits limits) {
    this.bench = bench;
    this.check = check;
    this.limits = limits;
  }

  public List<Result> run(List<Endpoint> rail) throws IOException, InterruptedException {
    List<Result> results = new ArrayList<>();
    List<Endpoint> able = new ArrayList<>();
    for (Endpoint end : rail) {
      check
          .obstacle(end.port())
          .map(reason -> Result.leftOut(check.suite(), check.name(), end.toString(), reason))
          .ifPresentOrElse(results::add, () -> able.add(end));
    }
    if (able.isEmpty()) {
      return results;
    }
    Map<Pair<Endpoint>, List<String>> verdicts = new HashMap<>();
    Set<Pair<Endpoint>> retrials = new HashSet<>();
    for (Rounds.Blame<Endpoint> blame : Rounds.run(able, this::play)) {
      verdicts.put(blame.pair(), narrowing(blame));
      retrials.addAll(blame.retrials());
    }
    // A retrial is evidence about a failure, and not one more test.
    played.keySet().removeIf(pair -> retrials.contains(pair) && !verdicts.containsKey(pair));
    played.forEach(
        (pair, game) ->
            results.add(
                game.attempt()
                    .citing(verdicts.getOrDefault(pair, List.of()))
                    .toResult(
                        check.suite(), check.name(), pair, Trial.emulated(pair), game.time())));
    return results;
  }

  private Set<Pair<Endpoint>> play(List<Pair<Endpoint>> pairs)
      throws IOException, InterruptedException {
    List<Played> games = Parallel.map(pairs, this::play);
    if (peers == null) {
      // Emulated figures follow the host's load, and make no yardstick.
      boolean emulated = pairs.stream().anyMatch(Trial::emulated);
      peers = emulated ? List.of() : games.stream().map(game -> game.attempt().figures()).toList();
    }
    Set<Pair<Endpoint>> failing = new HashSet<>();
    for (int i = 0; i < pairs.size(); i++) {
      Attempt attempt = games.get(i).attempt();
      attempt = attempt.failingIf(limits.breach(attempt.figures(), peers));
      attempt = played.size() < MOST_CURVES ? attempt : attempt.withoutSamples();
      played.putIfAbsent(pairs.get(i), new Played(attempt, games.get(i).time()));
      if (attempt.failed()) {
        failing.add(pairs.get(i));
      }
    }
    return failing;
  }

  private Played play(Pair<Endpoint> pair) throws IOException, InterruptedException {
    Instant start = Instant.now();
    Attempt attempt = new Trial(bench, check, pair).run();
    return new Played(attempt, Duration.between(start, Instant.now()));
  }

  private static List<String> narrowing(Rounds.Blame<Endpoint> blame) {
    List<String> lines = new ArrayList<>();
    for (Pair<Endpoint> retrial : blame.retrials()) {
      String partner = retrial.ends().size() == 1 ? "by itself" : "with " + retrial.server();
      lines.add(
          blame.culprits().contains(retrial.client())
              ? "at fault: " + retrial.client() + ", which also fails " + partner
              : "cleared: " + retrial.client() + ", which passes " + partner);
    }
    if (blame.culprits().isEmpty()) {
      lines.add("at fault: the path between the two, or something that comes and goes");
    }
    return lines;
  }
}
