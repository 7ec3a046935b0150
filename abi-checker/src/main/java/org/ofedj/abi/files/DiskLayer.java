package org.ofedj.abi.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A folder on disk, taken as a root. What cannot be reached is absent, as it is to the loader. */
public final class DiskLayer implements Layer {
  private final Path root;
  private final Map<String, Optional<Node>> seen = new HashMap<>();

  private final Map<String, Optional<Set<String>>> listings = new HashMap<>();

  public DiskLayer(Path root) throws IOException {
    this.root = root.toRealPath();
  }

  @Override
  public @Nullable Node at(String path) {
    return isListed(path) ? seen.computeIfAbsent(path, this::look).orElse(null) : null;
  }

  /** Most paths that a loader tries do not exist, and asking for each would cost an exception. */
  private boolean isListed(String path) {
    int slash = path.lastIndexOf('/');
    Optional<Set<String>> names = listing(path.substring(0, slash + 1));
    return names.isEmpty() || names.get().contains(path.substring(slash + 1));
  }

  /** Nothing for a folder that cannot be listed, although it may still be searched. */
  private Optional<Set<String>> listing(String folder) {
    return listings.computeIfAbsent(
        folder,
        key ->
            Optional.ofNullable(new File(root.toFile(), key).list())
                .map(names -> new HashSet<>(Arrays.asList(names))));
  }

  private Optional<Node> look(String path) {
    try {
      Path file = root.resolve(path.substring(1));
      return node(file, Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** What {@code file} is; nothing for a device, pipe or socket, which reading could block on. */
  public static Optional<Node> node(Path file, BasicFileAttributes found) throws IOException {
    if (found.isSymbolicLink()) {
      return Optional.of(new Node.Link(Files.readSymbolicLink(file).toString()));
    }
    if (found.isDirectory()) {
      return Optional.of(Node.FOLDER);
    }
    return found.isRegularFile() ? Optional.of(new Blob.OnDisk(file)) : Optional.empty();
  }

  @Override
  public Collection<String> list(String folder) {
    return listing(folder).orElse(Set.of());
  }
}
