package org.ofedj.builder.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ofedj.builder.process.Command;
import org.ofedj.builder.process.Processes;

class HostTest {
  @TempDir Path folder;

  @Test
  void dpkgKnowsPackagesByWhatTheyProvide() throws Exception {
    HostPackages needs =
        new HostPackages(List.of("dpkg", "awk", "no-such-package"), List.of("ignored"));
    assertThat(Host.survey().missing(needs)).containsExactly("no-such-package");
  }

  @Test
  void rpmKnowsPackagesByWhatTheyProvide() throws Exception {
    Files.writeString(
        folder.resolve("demo.spec"),
        "Name: demo\nVersion: 2\nRelease: 3\nSummary: s\nLicense: MIT\nBuildArch: noarch\nProvides: alias\n%description\n%files\n");
    UnaryOperator<Command> atHome =
        command -> command.with(Map.of("HOME", folder.toString())).in(folder);
    Processes.capture(atHome.apply(Command.of("rpmbuild", "-bb", "demo.spec")));
    Processes.capture(
        atHome.apply(
            Command.of(
                "rpm",
                "-i",
                "--justdb",
                "--force-debian",
                "rpmbuild/RPMS/noarch/demo-2-3.noarch.rpm")));
    assertThat(
            Host.survey(Family.RPM, atHome)
                .versionsOf(new HostPackages(List.of(), List.of("demo", "alias", "gcc"))))
        .isEqualTo(Map.of("demo", "2-3", "alias", "2-3", "gcc", "missing"));
  }
}
