package org.ofedj.builder.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Folders filed under a shelf and a key. Any number of runs may use one store at once. */
public final class Store {
  /** The version of the layout: another layout takes another folder, and starts empty. */
  private static final String FORMAT = "v1";

  private final Path root;

  /** Fills the folder that is to become an entry. */
  @FunctionalInterface
  public interface Filler {
    void fill(Path folder) throws IOException, InterruptedException;
  }

  /** Touches no file until it is asked for an entry. */
  public Store(Path cache) {
    this.root = cache.toAbsolutePath().normalize().resolve(FORMAT);
  }

  public Optional<Path> find(String shelf, Digest key) {
    return Optional.of(place(shelf, key)).filter(Files::isDirectory);
  }

  /** Makes an entry. When another run was quicker, its entry is kept and returned. */
  public Path put(String shelf, Digest key, Filler filler)
      throws IOException, InterruptedException {
    Path place = place(shelf, key);
    try (Scratch scratch = scratch()) {
      Path entry = Files.createDirectory(scratch.path().resolve("entry"));
      filler.fill(entry);
      Files.createDirectories(root.resolve(shelf));
      try {
        Files.move(entry, place, ATOMIC_MOVE);
      } catch (FileSystemException e) {
        if (!Files.isDirectory(place)) {
          throw e;
        }
      }
    }
    return place;
  }

  /** Takes an entry out in one step, so that nobody finds a part of it. */
  public void discard(String shelf, Digest key) throws IOException {
    try (Scratch scratch = scratch()) {
      Files.move(place(shelf, key), scratch.path().resolve("discarded"), ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      // Another run has discarded it already.
    }
  }

  /** A folder on the store's file system, from which files can be renamed into an entry. */
  public Scratch scratch() throws IOException {
    return new Scratch(root.resolve("tmp"));
  }

  /** Removes what killed runs left behind. */
  public void sweep() throws IOException {
    Scratch.sweep(root.resolve("tmp"));
  }

  private Path place(String shelf, Digest key) {
    return root.resolve(shelf).resolve(key.hex());
  }
}
