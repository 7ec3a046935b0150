package org.ofedj.builder.result;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.ofedj.builder.dist.Contents;
import org.ofedj.builder.dist.PackageSet;
import org.ofedj.builder.json.Json;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.store.Digest;
import org.ofedj.builder.store.Store;
import org.ofedj.builder.store.Trees;

/** The results in the store, and for each component a note of the one that was used last. */
public final class Results {
  private static final String RESULTS = "results";
  private static final String LATEST = "latest";
  private static final String RECORD = "result.json";
  private static final String LOG = "build.log";

  private final Store store;

  public Results(Store store) {
    this.store = store;
  }

  /**
   * Looks for a result with these inputs. Its packages are taken from {@code dist} when they are
   * all there already, and otherwise from the store, after checking every byte.
   */
  public Freshness check(ComponentName component, Inputs inputs, Contents dist) throws IOException {
    Optional<Path> entry = store.find(RESULTS, inputs.key());
    if (entry.isEmpty()) {
      Optional<Result> last = latest(component);
      if (last.isEmpty()) {
        return Freshness.NoResult.NEVER_BUILT;
      }
      Optional<String> changes = inputs.changesSince(new Inputs(last.get().inputs()));
      return changes.isPresent() ? new Freshness.Changed(changes.get()) : Freshness.NoResult.PRUNED;
    }
    Optional<Result> result = read(entry.get()).filter(it -> inputs.values().equals(it.inputs()));
    if (result.isPresent()) {
      if (dist.holdsAll(result.get().rpms())) {
        return new Freshness.Current(new Built(result.get(), dist.folder()));
      }
      Built built = new Built(result.get(), entry.get());
      if (undamaged(built)) {
        return new Freshness.Current(built);
      }
    }
    return Freshness.NoResult.DAMAGED;
  }

  /** Moves the packages of a finished build into the store, in place of any that differ. */
  public Built keep(Result result, Path packages, Path log)
      throws IOException, InterruptedException {
    Digest key = new Inputs(result.inputs()).key();
    Optional<Built> earlier = at(store.find(RESULTS, key));
    if (earlier.isPresent()
        && earlier.get().result().rpms().equals(result.rpms())
        && undamaged(earlier.get())) {
      return earlier.get();
    }
    Path entry =
        store.replace(
            RESULTS,
            key,
            folder -> {
              for (PackageSet.Rpm rpm : result.rpms()) {
                Files.move(
                    packages.resolve(rpm.path()), Trees.placeFor(folder.resolve(rpm.path())));
              }
              Files.copy(log, folder.resolve(LOG));
              Json.write(folder.resolve(RECORD), result);
            });
    // Read back, since another run may have put its own there first.
    return at(Optional.of(entry)).orElseThrow(() -> new NoSuchFileException(entry.toString()));
  }

  /** Copies the log of the build that gave {@code result}. */
  public void copyLog(Result result, Path to) throws IOException {
    Optional<Path> log =
        store.find(RESULTS, new Inputs(result.inputs()).key()).map(it -> it.resolve(LOG));
    if (log.filter(Files::exists).isPresent()) {
      Files.copy(log.get(), to, REPLACE_EXISTING);
    }
  }

  public Optional<Result> latest(ComponentName component) throws IOException {
    return at(store.find(LATEST, Digest.of(component.text()))).map(Built::result);
  }

  public void noteLatest(ComponentName component, Result result)
      throws IOException, InterruptedException {
    if (!latest(component).equals(Optional.of(result))) {
      store.replace(
          LATEST, Digest.of(component.text()), entry -> Json.write(entry.resolve(RECORD), result));
    }
  }

  private static Optional<Built> at(Optional<Path> entry) throws IOException {
    return entry.isEmpty()
        ? Optional.empty()
        : read(entry.get()).map(result -> new Built(result, entry.get()));
  }

  private static Optional<Result> read(Path entry) throws IOException {
    return Json.tryRead(entry.resolve(RECORD), Result.class);
  }

  private static boolean undamaged(Built built) throws IOException {
    for (PackageSet.Located rpm : built.packages()) {
      if (!rpm.hasItsChecksum()) {
        return false;
      }
    }
    return true;
  }
}
