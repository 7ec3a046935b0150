package org.ofedj.abi.survey;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ofedj.abi.elf.Name;
import org.ofedj.abi.elf.Reference;
import org.ofedj.abi.elf.Target;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.input.Installation;
import org.ofedj.abi.loader.LinkMap;
import org.ofedj.abi.loader.Linkage;
import org.ofedj.abi.loader.Loaded;
import org.ofedj.abi.loader.Loader;
import org.ofedj.abi.loader.Lookup;

/**
 * Finds the programs of a set that could open a shared object. Such a program has a caller of
 * dlopen in its process, and either spells out the object's name or folder, or has what it lacks.
 */
final class Hosts {
  private static final List<Name> OPENERS =
      Stream.of(
              "dlopen", "dlmopen", "lt_dlopen", "lt_dlopenext", "lt_dlopenadvise", "g_module_open")
          .map(Name::of)
          .toList();

  /** The hosts of one object, and whether they are more than a guess. */
  record Found(List<LinkMap> programs, boolean certain) {}

  private final Installation set;
  private final Loader loader;
  private final Map<Binary, Boolean> callers = new HashMap<>();
  private final List<LinkMap> candidates;
  private @Nullable Mentions mentions;

  Hosts(Installation set, Loader loader, List<LinkMap> programs) {
    this.set = set;
    this.loader = loader;
    candidates = programs.stream().filter(map -> !callersIn(map).isEmpty()).toList();
  }

  /** The hosts of the object that {@code alone} starts from. */
  Found of(LinkMap alone) {
    Target target = alone.root().binary().elf().target();
    List<LinkMap> naming =
        mentions().of(alone.root().binary()).stream().filter(map -> runsOn(map, target)).toList();
    return naming.isEmpty() ? bestSupplier(alone, target) : new Found(naming, true);
  }

  private Mentions mentions() {
    if (mentions == null) {
      mentions = new Mentions(set);
      for (LinkMap program : candidates) {
        for (Loaded caller : callersIn(program)) {
          mentions.add(caller, program);
        }
      }
    }
    return mentions;
  }

  /** A program that itself exports what the object lacks was built to be its host. */
  private Found bestSupplier(LinkMap alone, Target target) {
    List<Reference> symbols = new ArrayList<>();
    for (Linkage linkage : loader.bindAll(alone)) {
      symbols.addAll(linkage.missing());
    }
    List<LinkMap.Request> libraries = alone.failures();
    Found best = new Found(List.of(), false);
    if (symbols.isEmpty() && libraries.isEmpty()) {
      return best;
    }
    Map<Binary, BitSet> supplies = new HashMap<>();
    long most = 0;
    for (LinkMap program : candidates) {
      if (runsOn(program, target)) {
        BitSet supplied = new BitSet();
        for (Loaded loaded : program.scope()) {
          supplied.or(supplies.computeIfAbsent(loaded.binary(), file -> definedBy(file, symbols)));
        }
        long count =
            supplied.cardinality()
                + libraries.stream().filter(need -> program.library(need.name()) != null).count();
        boolean exports = !definedBy(program.root().binary(), symbols).isEmpty();
        if (count > most || (count == most && exports && !best.certain())) {
          most = count;
          best = new Found(List.of(program), exports);
        }
      }
    }
    return best;
  }

  private static BitSet definedBy(Binary file, List<Reference> symbols) {
    BitSet defined = new BitSet();
    for (int i = 0; i < symbols.size(); i++) {
      if (Lookup.in(file.elf().symbols(), symbols.get(i)) != null) {
        defined.set(i);
      }
    }
    return defined;
  }

  private static boolean runsOn(LinkMap program, Target target) {
    return program.root().binary().elf().target().equals(target);
  }

  private List<Loaded> callersIn(LinkMap program) {
    return program.scope().stream()
        .filter(loaded -> callers.computeIfAbsent(loaded.binary(), Hosts::callsDlopen))
        .toList();
  }

  private static boolean callsDlopen(Binary binary) {
    for (Reference reference : binary.elf().symbols().imports()) {
      for (Name opener : OPENERS) {
        if (reference.name().sameAs(opener)) {
          return !binary.isToolchainRuntime();
        }
      }
    }
    return false;
  }
}
