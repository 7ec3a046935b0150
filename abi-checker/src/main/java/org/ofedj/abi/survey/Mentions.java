package org.ofedj.abi.survey;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ofedj.abi.elf.ElfFile;
import org.ofedj.abi.files.Location;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.input.Installation;
import org.ofedj.abi.loader.LinkMap;
import org.ofedj.abi.loader.Loaded;
import org.ofedj.abi.loader.SearchPath;

/** Which shared objects of the set the callers of dlopen name in their strings. */
final class Mentions {
  private final Installation set;
  private final Map<Binary, Set<Binary>> byCaller = new HashMap<>();
  private final Map<Binary, Set<LinkMap>> programs = new HashMap<>();

  Mentions(Installation set) {
    this.set = set;
  }

  /** Notes that {@code program} could open whatever {@code caller}, which is in it, names. */
  void add(Loaded caller, LinkMap program) {
    if (caller.binary().isMember()) {
      for (Binary named : byCaller.computeIfAbsent(caller.binary(), key -> namedBy(caller))) {
        programs.computeIfAbsent(named, key -> new LinkedHashSet<>()).add(program);
      }
    }
  }

  Set<LinkMap> of(Binary object) {
    return programs.getOrDefault(object, Set.of());
  }

  private Set<Binary> namedBy(Loaded caller) {
    ElfFile elf = caller.binary().elf();
    Set<Binary> named = new HashSet<>();
    for (String text : elf.text().containing(".so", "/lib", "$ORIGIN")) {
      if (elf.needed().contains(text)
          || Optional.of(text).equals(elf.soname())
          || Optional.of(text).equals(elf.runpath().or(elf::rpath))) {
        continue;
      }
      if (SearchPath.isRelative(text)) {
        byFileName(text).ifPresent(named::add);
      }
      for (Location path : SearchPath.expand(text, caller, set.system())) {
        Location place = path.name().contains("%") ? path.parent() : path;
        boolean pluginFolder = place.isFolder() && !Plugins.isLibraryFolder(place.real());
        for (Location file : pluginFolder ? place.children() : List.of(place)) {
          if (file.name().contains(".so")) {
            set.binaryAt(file).ifPresent(named::add);
          }
        }
      }
    }
    return named;
  }

  /** The member that {@code text} ends with the name of, unless several have that name. */
  private Optional<Binary> byFileName(String text) {
    List<Binary> called =
        set.membersCalled(text.substring(text.lastIndexOf('/') + 1)).stream()
            .map(Installation.Copy::binary)
            .distinct()
            .toList();
    return called.size() == 1 ? Optional.of(called.get(0)) : Optional.empty();
  }
}
