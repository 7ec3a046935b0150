package org.ofedj.builder.dist;

import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ofedj.builder.json.Json;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.manifest.SmokeCheck;
import org.ofedj.builder.store.Digest;

/**
 * What a {@code dist} holds, as recorded in its {@code set.json}. It is all that another machine
 * needs to test the set: no manifest has to travel with it.
 *
 * @param components each after those that it depends on
 */
public record PackageSet(int format, String prefix, List<Member> components) {
  public static final int FORMAT = 1;
  static final String FILE = "set.json";

  /**
   * One built component.
   *
   * @param root where it installs: the prefix, or for an MPI a folder below it
   * @param source the source that was used, in words
   */
  public record Member(
      ComponentName name,
      String version,
      int release,
      String root,
      List<ComponentName> depends,
      String source,
      List<Rpm> rpms,
      List<SmokeCheck> smoke) {}

  /** A package file; {@code path} is relative to the folder that holds the set. */
  public record Rpm(String path, Kind kind, Digest sha256) {}

  /** A package file in the folder that holds it. */
  public record Located(Rpm rpm, Path folder) {
    /** Reads the file that rpmbuild has left at {@code path}. */
    public static Located describe(Path folder, String path) throws IOException {
      Kind kind = path.matches(".*-debug(info|source)-[^-]+-[^-]+") ? Kind.DEBUG : Kind.BINARY;
      return new Located(
          new Rpm(
              path,
              path.startsWith("SRPMS/") ? Kind.SOURCE : kind,
              Digest.of(folder.resolve(path))),
          folder);
    }

    public Path file() {
      return folder.resolve(rpm.path());
    }

    public boolean hasItsChecksum() throws IOException {
      return Files.isRegularFile(file()) && Digest.of(file()).equals(rpm.sha256());
    }
  }

  /** What a package file is for. */
  public enum Kind {
    @SerializedName("source")
    SOURCE,
    @SerializedName("binary")
    BINARY,
    @SerializedName("debug")
    DEBUG
  }

  /** The set in {@code folder}, or nothing when none was ever put there. */
  public static Optional<PackageSet> read(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    return Optional.of(
        Json.read(file, PackageSet.class, FORMAT, "build into a new folder with --out"));
  }

  /** The packages that a node would install: neither sources nor debug information. */
  public List<Path> binaries(Path folder) {
    return components.stream()
        .flatMap(member -> member.rpms().stream())
        .filter(rpm -> rpm.kind() == Kind.BINARY)
        .map(rpm -> folder.resolve(rpm.path()))
        .toList();
  }
}
