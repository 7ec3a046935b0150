package org.ofedj.abi.survey;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ofedj.abi.elf.Name;
import org.ofedj.abi.elf.Reference;
import org.ofedj.abi.elf.Target;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.input.Installation;
import org.ofedj.abi.loader.LinkMap;
import org.ofedj.abi.loader.Loaded;
import org.ofedj.abi.loader.Loader;
import org.ofedj.abi.survey.Scene.Role;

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

  /** The processes that could open one object, and the role that says how sure that is. */
  record Found(Collection<LinkMap> processes, Role role) {}

  private final Installation set;
  private final Loader loader;
  private final Mentions mentions;
  private final Map<Binary, Boolean> callers = new HashMap<>();
  private final Map<Binary, List<LinkMap>> programsByCaller = new HashMap<>();
  private final Set<LinkMap> candidates = new LinkedHashSet<>();

  Hosts(Installation set, Loader loader, List<LinkMap> programs) {
    this.set = set;
    this.loader = loader;
    mentions = new Mentions(set);
    boolean anyObject = programs.size() < set.members().size();
    for (LinkMap program : anyObject ? programs : List.<LinkMap>of()) {
      for (Loaded loaded : program.scope()) {
        if (isCaller(loaded.binary())) {
          addCaller(loaded, program);
        }
      }
    }
  }

  private void addCaller(Loaded caller, LinkMap program) {
    if (caller.binary().isMember() && !programsByCaller.containsKey(caller.binary())) {
      mentions.read(caller);
    }
    programsByCaller.computeIfAbsent(caller.binary(), key -> new ArrayList<>()).add(program);
    candidates.add(program);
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

  boolean isCaller(Binary binary) {
    return callers.computeIfAbsent(binary, Hosts::callsDlopen);
  }

  /** The hosts of the object that {@code alone} starts from. */
  Found of(LinkMap alone) {
    Binary object = alone.root().binary();
    Set<LinkMap> prepared = behindPrerequisite(alone);
    if (!prepared.isEmpty()) {
      return new Found(prepared, Role.LIKELY_PLUGIN);
    }
    List<LinkMap> named = naming(object, true);
    if (!named.isEmpty()) {
      return new Found(named, Role.PLUGIN);
    }
    Wants wants = new Wants(alone, loader);
    // Programs can share a folder of plugins and each open only its own.
    List<LinkMap> nearby = bestSuppliers(naming(object, false), wants);
    return nearby.isEmpty()
        ? guess(object.elf().target(), wants)
        : new Found(nearby, Role.LIKELY_PLUGIN);
  }

  private Found guess(Target target, Wants wants) {
    Stream<LinkMap> able =
        wants.isEmpty()
            ? Stream.empty()
            : candidates.stream()
                .filter(program -> program.root().binary().elf().target().equals(target));
    List<LinkMap> best =
        bestSuppliers(able.filter(program -> wants.metBy(program) > 0).toList(), wants);
    return best.stream()
        .filter(wants::exportedBy)
        .findFirst()
        .map(program -> new Found(List.of(program), Role.LIKELY_PLUGIN))
        .orElse(new Found(best.subList(0, Math.min(1, best.size())), Role.STRAY_PLUGIN));
  }

  /** A plugin may count on a library that its host has opened by name, as a JVM's do on libjvm. */
  private Set<LinkMap> behindPrerequisite(LinkMap alone) {
    Set<LinkMap> hosts = new LinkedHashSet<>();
    for (LinkMap.Request failure : alone.failures()) {
      set.nearest(failure.name(), alone.root().binary())
          .ifPresent(
              copy ->
                  naming(copy.binary(), true).stream()
                      .filter(program -> !program.contains(copy.binary()))
                      .limit(1)
                      .forEach(
                          program ->
                              hosts.add(loader.dlopen(program, copy.binary(), copy.location()))));
    }
    return hosts;
  }

  private List<LinkMap> naming(Binary object, boolean byName) {
    return mentions.of(object).stream()
        .filter(mention -> mention.byName() == byName)
        .flatMap(mention -> programsByCaller.getOrDefault(mention.caller(), List.of()).stream())
        .distinct()
        .toList();
  }

  private static List<LinkMap> bestSuppliers(List<LinkMap> programs, Wants wants) {
    TreeMap<Long, List<LinkMap>> byWantsMet = new TreeMap<>();
    for (LinkMap program : programs) {
      byWantsMet.computeIfAbsent(wants.metBy(program), met -> new ArrayList<>()).add(program);
    }
    return programs.isEmpty() ? programs : byWantsMet.lastEntry().getValue();
  }
}
