package org.ofedj.abi.rules;

import java.util.List;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;

/** A library exists only for another processor. The loader calls that "not found". */
final class WrongMachine {
  private WrongMachine() {}

  static List<Finding> check(List<Shortfall> shortfalls) {
    return shortfalls.stream()
        .filter(shortfall -> shortfall.cause() == Shortfall.Cause.MACHINE)
        .map(shortfall -> shortfall.misfit(Rule.WRONG_MACHINE, help(shortfall)))
        .toList();
  }

  private static String help(Shortfall shortfall) {
    String machine = shortfall.target().uname();
    return shortfall.shipped().isEmpty()
        ? "pass --sysroot with the root of a system for " + machine
        : "ship the " + machine + " build of " + shortfall.request().name();
  }
}
