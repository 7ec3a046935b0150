package org.ofedj.smoke.suite;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.ofedj.builder.dist.PackageSet;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.manifest.SmokeSuite;
import org.ofedj.builder.problem.Problem;
import org.ofedj.smoke.check.Check;
import org.ofedj.smoke.report.Result;

/** The checks that a set allows among the wanted suites, and those that it does not. */
public record Agenda(List<Check> checks, List<Result> leftOut) {
  /** No suites means all that the set allows. A suite asked for by name must have a check. */
  public static Agenda of(PackageSet set, Set<SmokeSuite> wanted) {
    List<ComponentName> present = set.components().stream().map(PackageSet.Member::name).toList();
    List<Check> checks = new ArrayList<>();
    List<Result> leftOut = new ArrayList<>();
    for (SmokeSuite suite : wanted.isEmpty() ? EnumSet.allOf(SmokeSuite.class) : wanted) {
      List<Check> all = checksOf(set, suite);
      List<Check> possible = all.stream().filter(check -> lacks(check, present).isEmpty()).toList();
      checks.addAll(possible);
      if (possible.isEmpty()) {
        String reason = all.isEmpty() ? "no component of this set has one" : reason(all, present);
        if (!wanted.isEmpty()) {
          throw new Problem(
              "the suite " + suite + " has no check to run: " + reason,
              "build more components, as with --all, or choose another suite");
        }
        leftOut.add(Result.leftOut(suite.toString(), "every check", "", reason));
        continue;
      }
      for (Check check : all) {
        if (!possible.contains(check)) {
          String reason = reason(List.of(check), present);
          leftOut.add(Result.leftOut(check.suite(), check.name(), "", reason));
        }
      }
    }
    return new Agenda(checks, leftOut);
  }

  public List<Check> onPorts() {
    return checks.stream().filter(check -> check.table().suite() != SmokeSuite.SM).toList();
  }

  public List<Check> onSubnet() {
    return checks.stream().filter(check -> check.table().suite() == SmokeSuite.SM).toList();
  }

  private static List<Check> checksOf(PackageSet set, SmokeSuite suite) {
    return set.components().stream()
        .flatMap(member -> member.smoke().stream().map(table -> new Check(table, member.root())))
        .filter(check -> check.table().suite() == suite)
        .toList();
  }

  private static List<ComponentName> lacks(Check check, List<ComponentName> present) {
    return check.table().conditions().needs().stream()
        .filter(needed -> !present.contains(needed))
        .toList();
  }

  private static String reason(List<Check> checks, List<ComponentName> present) {
    return checks.stream()
        .flatMap(check -> lacks(check, present).stream())
        .distinct()
        .map(ComponentName::toString)
        .collect(joining(" and ", "this set has no ", ""));
  }
}
