package org.ofedj.abi.archive;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Unpacks an archive into a folder, over what is there, and never writes outside it. Links, times
 * and permissions are kept, except that set-id bits are dropped and folders stay open to their
 * owner, who has more to unpack into them and must be able to delete them.
 */
public final class Unpacker implements EntrySink {
  private static final int OWNER_ALL = 0700;

  private final Path archive;
  private final Path root;
  private final Map<Path, FileTime> folderTimes = new HashMap<>();

  private Unpacker(Path archive, Path root) {
    this.archive = archive;
    this.root = root;
  }

  public static void unpack(Path archive, Path folder) throws IOException {
    unpack(archive, folder, path -> true);
  }

  /** Unpacks the entries whose installed path, such as {@code /usr/bin/ls}, is {@code wanted}. */
  public static void unpack(Path archive, Path folder, Predicate<String> wanted)
      throws IOException {
    Archive opened = Archive.require(archive);
    fill(
        archive,
        folder,
        sink ->
            opened.read(
                (entry, content) -> {
                  if (wanted.test(entry.path())) {
                    sink.visit(entry, content);
                  }
                }));
  }

  /** Something that has entries to give. */
  @FunctionalInterface
  public interface Source {
    void readInto(EntrySink sink) throws IOException;
  }

  /** Unpacks what {@code source} gives; {@code archive} is its name in messages. */
  public static void fill(Path archive, Path folder, Source source) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Unpacker unpacker = new Unpacker(archive, folder.toRealPath());
    source.readInto(unpacker);
    // Last, because each new entry touches its folder.
    for (Map.Entry<Path, FileTime> made : unpacker.folderTimes.entrySet()) {
      setTime(made.getKey(), made.getValue());
    }
  }

  @Override
  public boolean hasFolder(String path) throws IOException {
    return Files.isDirectory(place(path), NOFOLLOW_LINKS);
  }

  @Override
  public Collection<String> namesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(folder.equals("/") ? root : place(folder))) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  @Override
  public void remove(String path) throws IOException {
    Path top = place(path);
    if (Files.exists(top, NOFOLLOW_LINKS)) {
      try (Stream<Path> files = Files.walk(top)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
          folderTimes.remove(file);
        }
      }
    }
  }

  @Override
  public void visit(Entry entry, InputStream content) throws IOException {
    if (!FileNames.isUtf8(entry.path() + entry.target())) {
      String link = entry.target().isEmpty() ? "" : " -> " + entry.target();
      throw FileNames.notUtf8(archive + " cannot be unpacked: " + entry.path() + link);
    }
    if (!entry.path().equals("/")) {
      write(entry, content);
    }
  }

  private void write(Entry entry, InputStream content) throws IOException {
    Path path = place(entry.path());
    switch (entry.type()) {
      case DIRECTORY -> {
        Path folder = enter(path, entry.path());
        Files.setPosixFilePermissions(folder, permissions(entry.mode() | OWNER_ALL));
        folderTimes.put(folder, entry.modified());
      }
      case FILE -> {
        Files.copy(content, vacate(path, entry));
        setTime(path, entry.modified());
        Files.setPosixFilePermissions(path, permissions(entry.mode()));
      }
      case SYMLINK -> {
        Path target = MalformedArchive.blaming(() -> Path.of(entry.target()));
        setTime(Files.createSymbolicLink(vacate(path, entry), target), entry.modified());
      }
      case HARD_LINK -> {
        Path shared = place(entry.target());
        if (!Files.isRegularFile(shared, NOFOLLOW_LINKS)) {
          throw new MalformedArchive(
              entry.path() + " is a hard link to a file that it does not hold");
        }
        if (!shared.equals(path)) {
          Files.createLink(vacate(path, entry), shared);
        }
      }
    }
  }

  /** Where {@code installed} goes: in a real folder under the root, made if need be. */
  private Path place(String installed) throws IOException {
    Path steps = MalformedArchive.blaming(() -> Path.of(installed.substring(1)));
    Path folder = root;
    for (int i = 0; i < steps.getNameCount() - 1; i++) {
      folder = enter(folder.resolve(steps.getName(i)), installed);
    }
    return folder.resolve(steps.getFileName());
  }

  /** The real path of {@code folder}, whose parent is a real folder under the root. */
  private Path enter(Path folder, String installed) throws IOException {
    if (Files.isDirectory(folder, NOFOLLOW_LINKS) && folder.equals(folder.normalize())) {
      return folder;
    }
    if (!Files.exists(folder, NOFOLLOW_LINKS)) {
      return Files.createDirectories(folder);
    }
    if (Files.isDirectory(folder)) {
      Path real = folder.toRealPath();
      if (real.startsWith(root)) {
        return real;
      }
    }
    throw new MalformedArchive(
        installed + " lies beyond /" + root.relativize(folder) + ", which is no folder of its own");
  }

  /** Unlinks what is at {@code path}, so that nothing is written through an earlier link. */
  private static Path vacate(Path path, Entry entry) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      throw new MalformedArchive(entry.path() + " would replace a folder");
    }
    Files.deleteIfExists(path);
    return path;
  }

  private static void setTime(Path path, FileTime time) throws IOException {
    Files.getFileAttributeView(path, BasicFileAttributeView.class, NOFOLLOW_LINKS)
        .setTimes(time, time, null);
  }

  private static Set<PosixFilePermission> permissions(int mode) {
    StringBuilder text = new StringBuilder();
    for (int bit = 0; bit < 9; bit++) {
      text.append((mode & (0400 >> bit)) == 0 ? '-' : "rwx".charAt(bit % 3));
    }
    return PosixFilePermissions.fromString(text.toString());
  }
}
