package org.ofedj.abi.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.ofedj.abi.files.Location;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.input.Installation;
import org.ofedj.abi.loader.SearchPath;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;
import org.ofedj.abi.report.Severity;

/** A search path lets the working directory, or whoever can write to /tmp, choose the libraries. */
final class BadRpath {
  private static final List<String> TEMPORARY = List.of("/tmp/", "/var/tmp/", "/dev/shm/");
  private static final List<String> PERSONAL = List.of("/home/", "/root/");

  /** Folders that rpmbuild, mock, debhelper, libtool, CMake, conda and Spack build in. */
  private static final Pattern BUILD_FOLDER =
      Pattern.compile(
          "/(BUILD|BUILDROOT|_?build(dir|root|d|s|[-_.][^/]*)?|\\.libs|CMakeFiles|debian/tmp"
              + "|obj-[^/]*-linux-gnu|conda-bld|spack-(stage|build)[^/]*)/");

  private BadRpath() {}

  static List<Finding> check(Installation set) {
    List<Finding> findings = new ArrayList<>();
    for (Binary member : set.members()) {
      SortedMap<String, String> faults = new TreeMap<>();
      member.elf().rpath().ifPresent(path -> examine("RPATH", path, member, set, faults));
      member.elf().runpath().ifPresent(path -> examine("RUNPATH", path, member, set, faults));
      if (!faults.isEmpty()) {
        findings.add(
            new Finding(
                Rule.BAD_RPATH,
                Severity.ERROR,
                member.name(),
                List.of(),
                "its search path has " + String.join(", and ", faults.keySet()),
                faults.values().stream().distinct().toList(),
                "link it with only installed folders or $ORIGIN entries in -rpath"));
      }
    }
    return findings;
  }

  private static void examine(
      String tag, String path, Binary member, Installation set, Map<String, String> faults) {
    for (String entry : SearchPath.entries(path)) {
      String evidence = tag + " is '" + path + "'";
      if (entry.isEmpty()) {
        faults.put("an empty entry, which means the working directory", evidence);
      } else if (SearchPath.isRelative(entry)) {
        faults.put("'" + entry + "', which depends on the working directory", evidence);
      } else if (entry.startsWith("/") && isLeftFromBuild(entry + "/", member, set)) {
        faults.put("the build directory " + entry, evidence);
      }
    }
  }

  private static boolean isLeftFromBuild(String folder, Binary member, Installation set) {
    Location place = set.system().at(folder);
    boolean suspect =
        BUILD_FOLDER.matcher(folder).find()
            || TEMPORARY.stream().anyMatch(folder::startsWith)
            || (PERSONAL.stream().anyMatch(folder::startsWith) && !place.isFolder());
    return suspect && !isInstalledAround(member, place.real());
  }

  /** Whether the entry is a library folder of the very prefix in which the file now lies. */
  private static boolean isInstalledAround(Binary member, Location folder) {
    String home = member.home().path();
    String prefix = folder.parent().path() + "/";
    return folder.isFolder()
        && (home.startsWith(folder.path() + "/")
            || (home.startsWith(prefix)
                && !TEMPORARY.contains(prefix)
                && !BUILD_FOLDER.matcher("/" + folder.name() + "/").find()));
  }
}
