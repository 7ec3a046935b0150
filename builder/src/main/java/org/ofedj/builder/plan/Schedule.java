package org.ofedj.builder.plan;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.manifest.Manifest;

/**
 * Hands out a plan's components as their dependencies finish. The one with the longest chain of
 * work above it goes first, since that chain decides when the run ends. Not thread-safe.
 */
public final class Schedule {
  private final Map<ComponentName, List<Manifest>> dependents = new HashMap<>();
  private final Map<ComponentName, Integer> unfinishedBelow = new HashMap<>();
  private final Map<ComponentName, Duration> chains = new HashMap<>();
  private final Queue<Manifest> ready =
      new PriorityQueue<>(
          Comparator.comparing(this::chain).reversed().thenComparing(Manifest::name));

  public Schedule(Plan plan, Function<Manifest, Duration> expectedTime) {
    List<Manifest> components = plan.components();
    for (int i = components.size() - 1; i >= 0; i--) {
      Manifest manifest = components.get(i);
      Duration above =
          above(manifest).stream().map(this::chain).max(Duration::compareTo).orElse(Duration.ZERO);
      chains.put(manifest.name(), above.plus(expectedTime.apply(manifest)));
      unfinishedBelow.put(manifest.name(), manifest.depends().size());
      for (ComponentName dependency : manifest.depends()) {
        dependents.computeIfAbsent(dependency, name -> new ArrayList<>()).add(manifest);
      }
      if (manifest.depends().isEmpty()) {
        ready.add(manifest);
      }
    }
  }

  public boolean hasReady() {
    return !ready.isEmpty();
  }

  public Manifest take() {
    return ready.remove();
  }

  /** Reports a success. The dependents of a component that is never reported never become ready. */
  public void finished(Manifest manifest) {
    for (Manifest dependent : above(manifest)) {
      if (unfinishedBelow.merge(dependent.name(), -1, Integer::sum) == 0) {
        ready.add(dependent);
      }
    }
  }

  private List<Manifest> above(Manifest manifest) {
    return dependents.getOrDefault(manifest.name(), List.of());
  }

  private Duration chain(Manifest manifest) {
    return requireNonNull(chains.get(manifest.name()));
  }
}
