package org.ofedj.builder.dist;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.process.Command;
import org.ofedj.builder.process.Processes;

/** Finds paths that two packages of a set fill differently, so that rpm would not install both. */
public final class Conflicts {
  private static final int PATHS_SHOWN = 5;
  private static final String FORMAT =
      "[%{=NAME}\\t%{FILEMODES} %{FILEDIGESTS} %{FILELINKTOS}\\t%{FILENAMES}\\n]";

  private Conflicts() {}

  private record Claim(String owner, String content) {}

  public static Optional<Problem.Entry> among(List<Path> rpms)
      throws IOException, InterruptedException {
    List<String> query =
        new ArrayList<>(List.of("rpm", "-qp", "--nosignature", "--nodigest", "--qf", FORMAT));
    // rpm takes a file argument for a pattern, so each is named from inside their common folder.
    Path folder =
        requireNonNull(requireNonNull(rpms.get(0).toAbsolutePath().getParent()).getParent());
    rpms.forEach(rpm -> query.add(folder.relativize(rpm.toAbsolutePath()).toString()));
    Processes.Output listing = Processes.capture(Command.of(query).in(folder));
    if (!listing.exit().ok()) {
      throw new Problem(
          "rpm cannot list the packages in " + folder,
          List.of(listing.text()),
          "build again with --rebuild");
    }
    Map<String, Claim> claims = new HashMap<>();
    List<String> conflicts = new ArrayList<>();
    for (String[] fields :
        listing
            .text()
            .lines()
            .map(line -> line.split("\t", 3))
            .filter(it -> it.length == 3)
            .toList()) {
      Claim earlier = claims.putIfAbsent(fields[2], new Claim(fields[0], fields[1]));
      if (earlier != null && !earlier.content().equals(fields[1])) {
        conflicts.add(fields[2] + " differs between " + earlier.owner() + " and " + fields[0]);
      }
    }
    return conflicts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Problem.Entry(
                "these packages cannot be installed together",
                conflicts.stream().limit(PATHS_SHOWN).toList(),
                "'discard' the file from one component, or give that component a 'folder' of its own"));
  }
}
