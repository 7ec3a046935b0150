package org.ofedj.smoke.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveOutputStream;
import org.apache.commons.compress.archivers.cpio.CpioConstants;
import org.ofedj.abi.loader.Closure;
import org.ofedj.abi.loader.Closures;
import org.ofedj.abi.problem.Problem;
import org.ofedj.builder.io.Resources;
import org.ofedj.builder.io.Trees;
import org.ofedj.builder.platform.BuildRoot;
import org.ofedj.builder.platform.HostPackages;
import org.ofedj.smoke.node.HostPrograms;

/**
 * The guest's whole file system. It is not compressed: an emulated processor would pay for that.
 */
public final class Initramfs implements Closeable {
  private static final long FOLDER = CpioConstants.C_ISDIR | 0755;
  private static final long PROGRAM = CpioConstants.C_ISREG | 0755;

  private final BuildRoot root;
  private final Closures host;
  private CpioArchiveOutputStream archive;
  private final Set<Path> written = new HashSet<>(Set.of(Path.of("/")));

  /** Starts with what boots and makes the RDMA port, all taken from {@code root}. */
  public Initramfs(Path file, Kernel kernel, BuildRoot root) throws IOException {
    this(file, kernel, root, Resources.text(Initramfs.class, "init.sh"));
    link(Path.of("/bin/sh"), Path.of("busybox"));
    hostProgram("busybox");
    hostProgram("rdma");
    // glibc opens this by itself when a thread exits, so no file lists it as needed.
    for (Path libc : List.copyOf(written)) {
      Path unwinder = libc.resolveSibling("libgcc_s.so.1").toAbsolutePath();
      Path source = root.resolve(unwinder.toString());
      if (libc.endsWith("libc.so.6") && Files.exists(source)) {
        file(unwinder, source);
      }
    }
  }

  /** Starts with only the script {@code init} and the kernel's modules. */
  public Initramfs(Path file, Kernel kernel, BuildRoot root, String init) throws IOException {
    this.root = root;
    host = Closures.over(Files.createTempDirectory(file.getParent(), "nothing"), root.path());
    archive = open(file);
    for (String folder : List.of("/dev", "/etc", "/proc", "/sys")) {
      add(Path.of(folder), FOLDER, new byte[0]);
    }
    add(Path.of("/tmp"), CpioConstants.C_ISDIR | 01777, new byte[0]);
    add(Path.of("/init"), PROGRAM, init.getBytes(UTF_8));
    link(Path.of("/usr/bin"), Path.of("../bin"));
    for (Path module : kernel.modules()) {
      file(Path.of("/modules").resolve(module.getFileName()), module);
    }
  }

  /** Ends the archive. What is added from now on goes to {@code file}, to be unpacked over it. */
  public void continueIn(Path file) throws IOException {
    archive.close();
    archive = open(file);
  }

  private static CpioArchiveOutputStream open(Path file) throws IOException {
    return new CpioArchiveOutputStream(
        new BufferedOutputStream(Files.newOutputStream(file)), UTF_8.name());
  }

  public static HostPackages needsOf(BuildRoot root) {
    return unlessFound(root, "busybox", "busybox", "busybox")
        .and(unlessFound(root, "rdma", "iproute2", "iproute"));
  }

  private static HostPackages unlessFound(
      BuildRoot root, String program, String debian, String rpm) {
    return find(root, program).isPresent()
        ? HostPackages.NONE
        : new HostPackages(List.of(debian), List.of(rpm));
  }

  /** The system's own comes first, since the PATH may lead to the Python of conda or pyenv. */
  private static Optional<Path> find(BuildRoot root, String program) {
    return Stream.of("/usr/bin/", "/usr/sbin/", "/bin/", "/sbin/")
        .map(folder -> follow(root, folder + program))
        .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
        .findFirst()
        .or(() -> root.isHost() ? HostPrograms.find(program) : Optional.empty());
  }

  private static Path follow(BuildRoot root, String path) {
    try {
      return root.follow(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a program of the root to /bin, with its libraries. */
  public void hostProgram(String name) throws IOException {
    Path program =
        find(root, name)
            .orElseThrow(
                () ->
                    new Problem(
                        "the guest needs " + name + ", which " + root + " lacks",
                        "run 'ofedj doctor'"));
    file(Path.of("/bin", name), program);
    for (Closure closure :
        host.of("/" + root.path().relativize(program.toRealPath())).stream().toList()) {
      hostLibraries(closure);
    }
  }

  /** Adds what the closure takes from the root, under the same paths. */
  public void hostLibraries(Closure closure) throws IOException {
    for (Closure.Mapped mapped :
        Stream.concat(closure.interpreter().stream(), closure.libraries().stream()).toList()) {
      if (!mapped.fromTree()) {
        file(Path.of(mapped.path()), mapped.source());
      }
    }
  }

  /** Adds all that lies in {@code source} below {@code place}. */
  public void tree(Path place, Path source) throws IOException {
    if (Files.isSymbolicLink(source)) {
      link(place, Files.readSymbolicLink(source));
    } else if (Files.isDirectory(source)) {
      add(place, FOLDER, new byte[0]);
      for (Path entry : Trees.list(source)) {
        tree(place.resolve(entry.getFileName()), entry);
      }
    } else {
      file(place, source);
    }
  }

  private void file(Path place, Path source) throws IOException {
    long mode = Files.isExecutable(source) ? PROGRAM : CpioConstants.C_ISREG | 0644;
    if (begin(place, mode, Files.size(source))) {
      Files.copy(source, archive);
      archive.closeArchiveEntry();
    }
  }

  private void link(Path place, Path target) throws IOException {
    add(place, CpioConstants.C_ISLNK | 0777, target.toString().getBytes(UTF_8));
  }

  private void add(Path place, long mode, byte[] content) throws IOException {
    if (begin(place, mode, content.length)) {
      archive.write(content);
      archive.closeArchiveEntry();
    }
  }

  /** False when the place is taken. The kernel makes no folder that is not listed first. */
  private boolean begin(Path place, long mode, long size) throws IOException {
    if (!written.add(place)) {
      return false;
    }
    add(requireNonNull(place.getParent()), FOLDER, new byte[0]);
    CpioArchiveEntry entry = new CpioArchiveEntry(place.toString().substring(1), size);
    entry.setMode(mode);
    entry.setNumberOfLinks(1);
    archive.putArchiveEntry(entry);
    return true;
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }
}
