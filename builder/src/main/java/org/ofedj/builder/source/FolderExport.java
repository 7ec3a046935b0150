package org.ofedj.builder.source;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import org.ofedj.builder.store.Trees;

/** Packs a folder as it stands, less its version-control records. */
final class FolderExport {
  private static final Set<String> LEFT_OUT = Set.of(".git", ".hg", ".svn");

  private FolderExport() {}

  /** Leaves out whatever {@code skip} accepts, such as an output folder that lies inside. */
  static void pack(Path folder, Predicate<Path> skip, OutputStream out) throws IOException {
    try (TarWriter tar = new TarWriter(out)) {
      add(folder, "", skip, tar);
    }
  }

  private static void add(Path folder, String above, Predicate<Path> skip, TarWriter tar)
      throws IOException {
    for (Path path : Trees.list(folder)) {
      String name = String.valueOf(path.getFileName());
      if (LEFT_OUT.contains(name) || skip.test(path)) {
        continue;
      }
      if (Files.isSymbolicLink(path)) {
        tar.link(above + name, Files.readSymbolicLink(path).toString());
      } else if (Files.isDirectory(path)) {
        tar.folder(above + name);
        add(path, above + name + "/", skip, tar);
      } else if (Files.isRegularFile(path)) {
        tar.file(
            above + name, Files.isExecutable(path), Files.size(path), out -> Files.copy(path, out));
      }
    }
  }
}
