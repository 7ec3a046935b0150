package org.ofedj.builder.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ofedj.builder.bundled.Resources;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.problem.Spelling;
import org.ofedj.builder.store.Trees;

/** Every component that can be built. Each one's dependencies exist, and form no cycle. */
public final class Catalog {
  private final Map<ComponentName, Manifest> ordered = new LinkedHashMap<>();

  /** Of two manifests with one name, the later replaces the earlier. */
  public Catalog(List<Manifest> manifests) {
    SortedMap<ComponentName, Manifest> byName = new TreeMap<>();
    manifests.forEach(manifest -> byName.put(manifest.name(), manifest));
    requireKnownDependencies(byName);
    byName.values().forEach(manifest -> place(manifest, byName, new LinkedHashSet<>()));
    requireOneOwnerOfEachPackage();
  }

  /** The bundled catalog, with the manifests in {@code overlays} laid over it in turn. */
  public static Catalog load(List<Path> overlays) throws IOException {
    List<Manifest> manifests = new ArrayList<>();
    List<Problem.Entry> mistakes = new ArrayList<>();
    read(Resources.bundled("component-manifests"), "component-manifests", manifests, mistakes);
    for (Path overlay : overlays) {
      read(overlay, overlay.toString(), manifests, mistakes);
    }
    if (!mistakes.isEmpty()) {
      throw new Problem(mistakes);
    }
    return new Catalog(manifests);
  }

  /** This catalog with {@code manifest} in place of its namesake. */
  public Catalog with(Manifest manifest) {
    return new Catalog(Stream.concat(ordered.values().stream(), Stream.of(manifest)).toList());
  }

  /** All components, each after those that it depends on. */
  public List<Manifest> components() {
    return List.copyOf(ordered.values());
  }

  public Manifest get(ComponentName name) {
    return requireNonNull(ordered.get(name));
  }

  /** The component that a user has named. */
  public Manifest named(String name) {
    return ordered.values().stream()
        .filter(manifest -> manifest.name().text().equals(name))
        .findAny()
        .orElseThrow(
            () ->
                new Problem(
                    "there is no component '" + name + "'", Spelling.help(name, names(ordered))));
  }

  /** Everything that {@code manifest} needs, directly or not, each after its own dependencies. */
  public List<Manifest> below(Manifest manifest) {
    Map<ComponentName, Manifest> found = new LinkedHashMap<>();
    collectBelow(manifest, found);
    return List.copyOf(found.values());
  }

  private void collectBelow(Manifest manifest, Map<ComponentName, Manifest> found) {
    for (ComponentName name : manifest.depends()) {
      if (!found.containsKey(name)) {
        collectBelow(get(name), found);
        found.put(name, get(name));
      }
    }
  }

  private static void read(
      Path folder, String shownAs, List<Manifest> manifests, List<Problem.Entry> mistakes)
      throws IOException {
    List<Path> files =
        Trees.list(folder).stream()
            .filter(file -> String.valueOf(file.getFileName()).matches("[^.].*\\.toml"))
            .toList();
    if (files.isEmpty()) {
      String why = Files.isDirectory(folder) ? "holds no .toml file" : "is not a folder";
      throw new Problem(shownAs + " " + why, "give --manifests a folder of manifests");
    }
    Map<ComponentName, String> seen = new HashMap<>();
    for (Path file : files) {
      String shown = shownAs + "/" + file.getFileName();
      try {
        Manifest manifest = ManifestReader.read(file, shown);
        String twin = seen.put(manifest.name(), shown);
        if (twin != null) {
          throw new Problem(
              shown + " and " + twin + " both describe " + manifest.name(), "remove or rename one");
        }
        manifests.add(manifest);
      } catch (Problem problem) {
        mistakes.addAll(problem.entries());
      }
    }
  }

  private static void requireKnownDependencies(Map<ComponentName, Manifest> byName) {
    List<Problem.Entry> mistakes = new ArrayList<>();
    for (Manifest manifest : byName.values()) {
      for (ComponentName name : manifest.depends()) {
        if (!byName.containsKey(name)) {
          mistakes.add(
              new Problem.Entry(
                  manifest.dependsPlace() + ": there is no component '" + name + "'",
                  List.of(),
                  Spelling.help(name.text(), names(byName))));
        }
      }
    }
    if (!mistakes.isEmpty()) {
      throw new Problem(mistakes);
    }
  }

  private void place(
      Manifest manifest, Map<ComponentName, Manifest> byName, Set<ComponentName> trail) {
    ComponentName name = manifest.name();
    if (ordered.containsKey(name)) {
      return;
    }
    if (!trail.add(name)) {
      String cycle =
          trail.stream().dropWhile(n -> !n.equals(name)).map(n -> n + " -> ").collect(joining());
      throw new Problem(
          manifest.dependsPlace() + ": dependency cycle: " + cycle + name,
          "take one of these out of a 'depends' list");
    }
    manifest.depends().forEach(next -> place(requireNonNull(byName.get(next)), byName, trail));
    trail.remove(name);
    ordered.put(name, manifest);
  }

  private void requireOneOwnerOfEachPackage() {
    Map<String, ComponentName> owners = new HashMap<>();
    for (Manifest manifest : ordered.values()) {
      for (String name : manifest.packageNames()) {
        ComponentName other = owners.put(name, manifest.name());
        if (other != null) {
          throw new Problem(
              "the package " + name + " is made by " + other + " and again by " + manifest.name(),
              "rename one of the two");
        }
      }
    }
  }

  private static List<String> names(Map<ComponentName, Manifest> manifests) {
    return manifests.keySet().stream().map(ComponentName::text).sorted().toList();
  }
}
