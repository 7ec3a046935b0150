package org.ofedj.abi.rules;

import java.util.List;
import org.ofedj.abi.loader.Binding;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;
import org.ofedj.abi.report.Severity;

/** A reference without a version gets the default today, and may get compat code tomorrow. */
final class Underlinked {
  private Underlinked() {}

  static List<Finding> check(Suspects suspects) {
    return suspects.grouped(Underlinked::applies).stream().map(Underlinked::finding).toList();
  }

  /** Nothing can be linked against a program, whatever versions it gives to what it exports. */
  private static boolean applies(Binding binding) {
    return binding.user().isMember()
        && !binding.definition().isCompat()
        && !binding.library().elf().isProgram();
  }

  private static Finding finding(Suspects.Group group) {
    return group.finding(
        Rule.UNDERLINKED,
        Severity.ERROR,
        Wording.references(group.symbols(), "has", "have")
            + " no version, so a later "
            + group.library().soname()
            + " may supply compat code or another ABI",
        Wording.linkWith(group.user(), group.library()));
  }
}
