package org.ofedj.cli.options;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ofedj.builder.manifest.Prefix;
import picocli.CommandLine.Option;

/** Where the packages install. */
public final class PrefixOption {
  @Option(
      names = "--prefix",
      paramLabel = "DIR",
      description = "Where the packages install (default: /opt/ofed).")
  private @Nullable String prefix;

  public Optional<Prefix> given() {
    return Optional.ofNullable(prefix).map(Prefix::new);
  }

  public Prefix get() {
    return given().orElse(new Prefix("/opt/ofed"));
  }
}
