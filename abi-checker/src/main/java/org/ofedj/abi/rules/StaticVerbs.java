package org.ofedj.abi.rules;

import java.util.List;
import java.util.Set;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.input.Installation;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;
import org.ofedj.abi.report.Severity;

/**
 * The part of provider-abi that is about programs with libibverbs linked in. Those cannot open
 * providers, and find no device unless one is linked in as well. Since they export nothing, the
 * evidence is in their strings: symbol names if they are not stripped, and messages if they are.
 */
final class StaticVerbs {
  private static final String ENTRY_POINT = "ibv_get_device_list";
  private static final String MESSAGE = "libibverbs: Warning: ";
  private static final String PROVIDER_SYMBOL = "verbs_provider_";
  private static final Set<String> NOT_PROVIDERS =
      Set.of("verbs_provider_none", "verbs_provider_all");

  private StaticVerbs() {}

  static List<Finding> check(Installation set) {
    return set.members().stream()
        .filter(StaticVerbs::mayContainVerbs)
        .filter(StaticVerbs::hasVerbsButNoProvider)
        .map(StaticVerbs::finding)
        .toList();
  }

  /** Spares reading every program whole: libibverbs.a brings a need for libnl-route with it. */
  private static boolean mayContainVerbs(Binary file) {
    List<String> needed = file.elf().needed();
    return file.elf().isProgram()
        && (needed.isEmpty() || needed.contains("libnl-route-3.so.200"))
        && !needed.contains("libibverbs.so.1");
  }

  private static boolean hasVerbsButNoProvider(Binary program) {
    Set<String> strings = program.elf().text().containing(ENTRY_POINT, MESSAGE, PROVIDER_SYMBOL);
    return strings.stream().anyMatch(text -> text.endsWith(ENTRY_POINT) || text.startsWith(MESSAGE))
        && strings.stream()
            .noneMatch(text -> text.startsWith(PROVIDER_SYMBOL) && !NOT_PROVIDERS.contains(text));
  }

  private static Finding finding(Binary program) {
    return new Finding(
        Rule.PROVIDER_ABI,
        Severity.WARNING,
        program.name(),
        List.of(),
        "libibverbs is linked in statically with no provider, so it would find no device",
        List.of(),
        "link it with the shared libibverbs, or compile it with -DRDMA_STATIC_PROVIDERS=all and"
            + " link it with 'pkg-config --static --libs libibverbs'");
  }
}
