package org.ofedj.builder.spec;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ofedj.builder.manifest.Manifest;
import org.ofedj.builder.manifest.Prefix;
import org.ofedj.builder.manifest.Subpackage;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.problem.Spelling;

/** Works out what each binary package of a component requires and owns. */
final class PackageSections {
  static final String NAMESPACE = "ofed";

  private final Manifest manifest;
  private final List<Manifest> below;
  private final Prefix prefix;

  PackageSections(Manifest manifest, List<Manifest> below, Prefix prefix) {
    this.manifest = manifest;
    this.below = below;
    this.prefix = prefix;
  }

  static String rpmName(String name) {
    return NAMESPACE + "-" + name;
  }

  /** The template's view of each package. Every value in it is already escaped. */
  List<Map<String, Object>> all() {
    return manifest.packages().stream().map(this::section).toList();
  }

  private Map<String, Object> section(Subpackage part) {
    List<String> siblings =
        part.requires().stream().filter(manifest.packageNames()::contains).toList();
    List<String> others =
        part.requires().stream().filter(name -> !siblings.contains(name)).toList();
    others.forEach(name -> requireBelow(part, name));
    // A package that requires a sibling gets the licence text from there.
    List<String> licenses = siblings.isEmpty() ? manifest.about().licenseFiles() : List.of();
    return Map.ofEntries(
        Map.entry("name", rpmName(part.name())),
        Map.entry("main", part.name().equals(manifest.name().text())),
        Map.entry("summary", SpecText.line(part.summary())),
        Map.entry(
            "description",
            SpecText.paragraphs(part.summary() + ".\n\n" + manifest.about().description())),
        Map.entry("siblings", siblings.stream().map(PackageSections::rpmName).toList()),
        Map.entry("others", others.stream().map(PackageSections::rpmName).toList()),
        Map.entry("licenses", licenses),
        Map.entry("folders", folders(part, !licenses.isEmpty())),
        Map.entry("files", part.files().stream().map(PackageSections::evenIfCompressed).toList()),
        Map.entry(
            "exclude", part.exclude().stream().map(PackageSections::evenIfCompressed).toList()),
        Map.entry("config", part.config()),
        Map.entry("units", part.units().stream().map(PackageSections::unitName).toList()));
  }

  static String unitName(Path unit) {
    return rpmName(String.valueOf(unit.getFileName()));
  }

  private void requireBelow(Subpackage part, String name) {
    List<String> known =
        Stream.concat(below.stream(), Stream.of(manifest))
            .flatMap(component -> component.packageNames().stream())
            .toList();
    if (!known.contains(name)) {
      throw new Problem(
          "%s: the package %s requires '%s', which neither %s nor what it depends on makes"
              .formatted(manifest.dependsPlace(), part.name(), name, manifest.name()),
          Spelling.help(name, known));
    }
  }

  /**
   * The folders from the prefix down to the package's files, as paths from the prefix. No system
   * package owns them, and unowned they would be left behind by an uninstall.
   */
  private SortedSet<String> folders(Subpackage part, boolean licensed) {
    String root = manifest.root(prefix).substring(prefix.path().length());
    List<String> paths = new ArrayList<>();
    part.files().forEach(pattern -> paths.add(root + "/" + pattern));
    part.config().forEach(pattern -> paths.add(root + "/" + pattern));
    if (licensed) {
      paths.add("/share/licenses/" + part.name());
    }
    SortedSet<String> folders = new TreeSet<>();
    for (String path : paths) {
      for (int slash = 0; slash >= 0; slash = path.indexOf('/', slash + 1)) {
        folders.add(path.substring(0, slash));
      }
    }
    return folders;
  }

  /** rpmbuild compresses manual pages, with a suffix that depends on the build host. */
  private static String evenIfCompressed(String pattern) {
    return pattern.matches("share/man/[^/]+/.*[^*]") ? pattern + "*" : pattern;
  }
}
