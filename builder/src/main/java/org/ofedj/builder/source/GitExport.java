package org.ofedj.builder.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Authenticator;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.api.errors.JGitInternalException;
import org.eclipse.jgit.lib.EmptyProgressMonitor;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.util.FS;
import org.ofedj.builder.manifest.Source;

/** Packs one commit of a git repository. JGit's own archiver stamps links with the current time. */
final class GitExport {
  private static final int SILENT_SECONDS = 30;
  private static final int TRIES = 3;

  private GitExport() {}

  /** Fetches into the empty folder {@code work}, and writes the archive {@code file}. */
  static void export(
      Source.Git source, Proxies proxies, Path work, Path file, Consumer<String> phase)
      throws Unavailable, IOException, InterruptedException {
    // Otherwise JGit's first use of a file system blocks for seconds, timing its clock.
    FS.FileStoreAttributes.setBackground(true);
    if (source.url().startsWith("http")) {
      // JGit takes these from the JVM's defaults only.
      ProxySelector.setDefault(proxies);
      Authenticator.setDefault(proxies.authenticator(URI.create(source.url())));
    }
    try (Git git = Git.init().setBare(true).setDirectory(work.toFile()).call()) {
      fetch(git, source, phase);
      pack(git.getRepository(), treeOf(git.getRepository(), source), file);
    } catch (GitAPIException | JGitInternalException e) {
      throw new Unavailable(reason(e));
    } finally {
      // That timing goes on making files in the folder, which could then never be emptied.
      if (Files.exists(work)) {
        Files.move(work, Path.of(work + ".spent"));
      }
    }
  }

  private static void fetch(Git git, Source.Git source, Consumer<String> phase)
      throws GitAPIException, InterruptedException {
    List<RefSpec> refs =
        source
            .tag()
            .map(tag -> List.of("tags/" + tag))
            .orElse(List.of("heads/*", "tags/*"))
            .stream()
            .map(ref -> new RefSpec("+refs/" + ref + ":refs/" + ref))
            .toList();
    for (int attempt = 1; ; attempt++) {
      try {
        git.fetch()
            .setRemote(source.url())
            .setRefSpecs(refs)
            .setTagOpt(TagOpt.NO_TAGS)
            .setTimeout(SILENT_SECONDS)
            .setProgressMonitor(new Monitor(phase))
            .call();
        return;
      } catch (GitAPIException e) {
        if (attempt == TRIES || !reason(e).matches("(?is).*(: (429|5\\d\\d) |reset|premature).*")) {
          throw e;
        }
        Thread.sleep(1000L * attempt);
      }
    }
  }

  private static ObjectId treeOf(Repository repository, Source.Git source)
      throws Unavailable, IOException {
    if (source.tag().isPresent()) {
      ObjectId tagged = repository.resolve("refs/tags/" + source.tag().get() + "^{commit}");
      if (tagged != null && !tagged.name().equals(source.commit())) {
        throw new Unavailable(
            "wrong commit: the manifest says "
                + source.commit()
                + ", the tag is at "
                + tagged.name());
      }
    }
    if (!repository.getObjectDatabase().has(ObjectId.fromString(source.commit()))) {
      throw new Unavailable("no branch or tag leads to the commit " + source.commit());
    }
    return repository.resolve(source.commit() + "^{tree}");
  }

  private static void pack(Repository repository, ObjectId tree, Path file)
      throws Unavailable, IOException {
    try (TreeWalk walk = new TreeWalk(repository);
        TarWriter tar = new TarWriter(Files.newOutputStream(file))) {
      walk.addTree(tree);
      walk.setRecursive(true);
      while (walk.next()) {
        String path = walk.getPathString();
        if (FileMode.GITLINK.equals(walk.getRawMode(0))) {
          throw new Unavailable(
              path + " is a submodule, which ofedj cannot fetch; use a release tarball");
        }
        ObjectLoader blob = repository.open(walk.getObjectId(0));
        if (FileMode.SYMLINK.equals(walk.getRawMode(0))) {
          tar.link(path, new String(blob.getBytes(), UTF_8));
        } else {
          tar.file(
              path,
              FileMode.EXECUTABLE_FILE.equals(walk.getRawMode(0)),
              false,
              blob.getSize(),
              blob::copyTo);
        }
      }
    }
  }

  private static String reason(Throwable error) {
    Throwable cause = error.getCause();
    if (error instanceof UnknownHostException) {
      return "cannot find the address of " + error.getMessage();
    }
    return cause == null ? String.valueOf(error.getMessage()) : reason(cause);
  }

  /** Names each of git's tasks as it starts, and lets an interrupt stop the fetch. */
  private static final class Monitor extends EmptyProgressMonitor {
    private final Consumer<String> phase;
    private final Thread fetching = Thread.currentThread();

    Monitor(Consumer<String> phase) {
      this.phase = phase;
    }

    @Override
    public void beginTask(String title, int total) {
      phase.accept("git: " + title.replace("remote: ", "").toLowerCase(Locale.ROOT));
    }

    @Override
    public boolean isCancelled() {
      return fetching.isInterrupted();
    }
  }
}
