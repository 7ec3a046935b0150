import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ofedj.smoke.fabric.Rounds;

/** Runs the real scheduling over simulated nodes, of which a pair fails if either one is faulty. */
final class SmokeRounds {
  public static void main(String[] arguments) throws Exception {
    System.out.println("simulated nodes  faulty  rounds  pairs  blamed exactly the faulty");
    for (int nodes : List.of(2, 10, 100, 1000, 1001)) {
      for (int faults : new int[] {0, 1, nodes / 2}) {
        simulate(nodes, faults);
      }
    }
  }

  private static void simulate(int nodes, int faults) throws Exception {
    Set<Integer> faulty = new HashSet<>();
    new Random(1).ints(0, nodes).distinct().limit(faults).forEach(faulty::add);
    AtomicInteger rounds = new AtomicInteger();
    AtomicInteger tried = new AtomicInteger();
    Rounds.Round<Integer> round =
        pairs -> {
          rounds.incrementAndGet();
          tried.addAndGet(pairs.size());
          return pairs.stream()
              .filter(pair -> pair.ends().stream().anyMatch(faulty::contains))
              .collect(Collectors.toSet());
        };
    Set<Integer> blamed = new HashSet<>();
    Rounds.run(IntStream.range(0, nodes).boxed().toList(), round)
        .forEach(blame -> blamed.addAll(blame.culprits()));
    System.out.printf(
        "%15d  %6d  %6d  %5d  %s%n", nodes, faults, rounds.get(), tried.get(), blamed.equals(faulty));
  }
}
