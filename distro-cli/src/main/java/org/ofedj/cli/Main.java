package org.ofedj.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code ofedj} command. */
@Command(
    name = "ofedj",
    description = "Builds, gates and smoke-tests an OFED-like distribution of the RDMA stack.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    sortOptions = false,
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final List<Map.Entry<String, String>> COMMANDS =
      List.of(
          Map.entry("build", "org.ofedj.cli.build.BuildCommand"),
          Map.entry("abi-check", "org.ofedj.cli.abi.AbiCheckCommand"),
          Map.entry("smoke", "org.ofedj.cli.smoke.SmokeCommand"),
          Map.entry("list", "org.ofedj.cli.catalog.ListCommand"),
          Map.entry("fetch", "org.ofedj.cli.catalog.FetchCommand"),
          Map.entry("spec", "org.ofedj.cli.catalog.SpecCommand"),
          Map.entry("doctor", "org.ofedj.cli.build.DoctorCommand"),
          Map.entry("shell", "org.ofedj.cli.build.ShellCommand"),
          Map.entry("cache", "org.ofedj.cli.cache.CacheCommand"));

  private Main() {}

  public static void main(String[] arguments) throws ClassNotFoundException {
    CommandLine ofedj = new CommandLine(new Main());
    // Reading a command's annotations is most of the start-up time, so read only the one in use.
    String asked = arguments.length == 0 ? "" : arguments[0];
    boolean known = COMMANDS.stream().anyMatch(command -> command.getKey().equals(asked));
    for (Map.Entry<String, String> command : COMMANDS) {
      if (!known || command.getKey().equals(asked)) {
        ofedj.addSubcommand(command.getKey(), Class.forName(command.getValue()));
      }
    }
    ofedj
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Failures::usage)
        .setExecutionExceptionHandler((error, command, parsed) -> Failures.report(error, command));
    System.exit(Interrupts.deliveredTo(() -> ofedj.execute(arguments)));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"ofedj " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
