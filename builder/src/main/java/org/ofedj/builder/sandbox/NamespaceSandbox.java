package org.ofedj.builder.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ofedj.builder.host.HostPackages;
import org.ofedj.builder.manifest.Prefix;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.process.Command;
import org.ofedj.builder.process.Processes;

/**
 * bubblewrap: the host's /usr and /etc read-only, less its RDMA stack; no network; nothing else of
 * the host. It uses no overlay mount, which would take bubblewrap 0.11.
 */
record NamespaceSandbox(Prefix prefix) implements Sandbox {
  private static final List<String> SYSTEM =
      List.of("/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64");
  private static final String JOB_SERVER = "/run/ofedj/jobs";
  private static final String COMPILER_CACHE = "/run/ofedj/ccache";

  @Override
  public HostPackages needs() {
    return new HostPackages(List.of("bubblewrap"), List.of("bubblewrap"));
  }

  @Override
  public void check() throws IOException, InterruptedException {
    Processes.Output trial = Processes.capture(Command.of("true").under(system()));
    if (!trial.exit().ok()) {
      throw new Problem(
          "bubblewrap cannot make a sandbox here; most containers allow no user namespaces",
          List.of(trial.text()),
          "in a container that will be thrown away, add --isolation container;"
              + " on a host, allow user namespaces (sysctl user.max_user_namespaces)");
    }
  }

  @Override
  public int mostBuildsAtOnce() {
    return Integer.MAX_VALUE;
  }

  @Override
  public Entry enter(Room room) throws IOException {
    List<String> bwrap = system();
    bwrap.addAll(HostStack.hidingOptions(room.folder()));
    Path stack = Files.createDirectories(prefix.in(room.stack()));
    Collections.addAll(bwrap, "--ro-bind", stack.toString(), prefix.path());
    Collections.addAll(bwrap, "--bind", room.work().toString(), WORK, "--chdir", WORK);
    room.jobServer().ifPresent(fifo -> share(bwrap, fifo, JOB_SERVER, "OFEDJ_JOB_SERVER"));
    room.compilerCache().ifPresent(cache -> share(bwrap, cache, COMPILER_CACHE, "CCACHE_DIR"));
    bwrap.add("--");
    return new Entry() {
      @Override
      public Command inside(Command command) {
        return command.under(bwrap);
      }

      @Override
      public void close() {
        // The mounts ended with the command.
      }
    };
  }

  private static void share(List<String> bwrap, Path outside, String inside, String variable) {
    Collections.addAll(bwrap, "--bind", outside.toString(), inside, "--setenv", variable, inside);
  }

  private static List<String> system() throws IOException {
    List<String> bwrap = new ArrayList<>();
    Collections.addAll(bwrap, "bwrap", "--unshare-all", "--unshare-user", "--die-with-parent");
    Collections.addAll(bwrap, "--uid", USER_ID, "--gid", USER_ID, "--cap-drop", "ALL");
    Collections.addAll(bwrap, "--hostname", "localhost");
    for (String name : SYSTEM) {
      Path path = Path.of(name);
      if (Files.isSymbolicLink(path)) {
        Collections.addAll(bwrap, "--symlink", Files.readSymbolicLink(path).toString(), name);
      } else if (Files.isDirectory(path)) {
        Collections.addAll(bwrap, "--ro-bind", name, name);
      }
    }
    Collections.addAll(bwrap, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp");
    if (Files.isDirectory(Path.of("/usr/local"))) {
      Collections.addAll(bwrap, "--tmpfs", "/usr/local");
    }
    return bwrap;
  }
}
