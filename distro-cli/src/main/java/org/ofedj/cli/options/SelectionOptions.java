package org.ofedj.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ofedj.builder.manifest.Profile;
import org.ofedj.builder.plan.Selection;
import org.ofedj.builder.problem.Problem;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which components a command is about. */
public final class SelectionOptions {
  @Parameters(paramLabel = "NAME", description = "Components, each with its dependencies.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--basic", description = "The verbs stack and its benchmarks.")
  private boolean basic;

  @Option(names = "--hpc", description = "--basic, with the subnet manager and MPI.")
  private boolean hpc;

  @Option(names = "--all", description = "Every component.")
  private boolean all;

  @Option(
      names = "--without",
      paramLabel = "NAME",
      description = "Leave out a component, and those that need it. Repeatable.")
  private List<String> without = new ArrayList<>();

  /** What the user chose, or when that is nothing, {@code profile} and {@code components}. */
  public Selection orElse(Optional<Profile> profile, List<String> components) {
    Optional<Profile> chosen = profile();
    if (chosen.isPresent() || !names.isEmpty()) {
      return new Selection(chosen, names, without);
    }
    if (profile.isEmpty() && components.isEmpty()) {
      throw new Problem(
          "no component was chosen", "add --basic, --hpc, --all or a name from 'ofedj list'");
    }
    return new Selection(profile, components, without);
  }

  private Optional<Profile> profile() {
    if (all) {
      return Optional.of(Profile.ALL);
    }
    return hpc ? Optional.of(Profile.HPC) : Optional.of(Profile.BASIC).filter(any -> basic);
  }
}
