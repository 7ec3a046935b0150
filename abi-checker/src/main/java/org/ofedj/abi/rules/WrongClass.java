package org.ofedj.abi.rules;

import java.util.List;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;

/** A library exists only with another word size. The loader passes over it, and then fails. */
final class WrongClass {
  private WrongClass() {}

  static List<Finding> check(List<Shortfall> shortfalls) {
    return shortfalls.stream()
        .filter(shortfall -> shortfall.cause() == Shortfall.Cause.CLASS)
        .map(shortfall -> shortfall.misfit(Rule.WRONG_CLASS, help(shortfall)))
        .toList();
  }

  private static String help(Shortfall shortfall) {
    return "install the %d-bit build of %s, or pass a --sysroot that has it"
        .formatted(shortfall.target().bits(), shortfall.request().name());
  }
}
