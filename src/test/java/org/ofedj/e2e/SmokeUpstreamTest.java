package org.ofedj.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The test suites of rdma-core and libfabric, in the guest. */
@RealStack
@Tag("full")
class SmokeUpstreamTest {
  @TempDir Path folder;

  @Test
  void bothSuitesPassWithTheSystemsPythonAndReportEachCase() throws Exception {
    SmokeSet.built("upstream", "libfabric", "probe", Site.NEWEST_LINE, "--enable=upstream-tests")
        .copyTo(folder, Stream::of);
    // As pyenv puts one first in the PATH.
    Path shim = Files.createDirectory(folder.resolve("shims")).resolve("python3");
    Files.writeString(shim, "#!/bin/sh\nexit 1\n");
    Files.setPosixFilePermissions(shim, PosixFilePermissions.fromString("rwxr-xr-x"));

    String out =
        Ofedj.in(folder)
            .with("PATH", shim.getParent() + ":" + System.getenv("PATH"))
            .run("smoke", "--on=vm", "--suite=upstream")
            .exits(0)
            .out();

    assertThat(out)
        .containsPattern("ok  upstream  pyverbs on .*: 1\\d\\d passed, 0 failed")
        .containsPattern("ok  upstream  fabtests on .*: \\d\\d passed, 0 failed");
    assertThat(folder.resolve("dist/reports/smoke.xml"))
        .content()
        .contains(
            "pyverbs: test_qpex.QpExTestCase.test_qp_ex_rc_send",
            "fabtests: fi_rdm_tagged_peek",
            "excluded: it opens as many completion queues as the device allows");
  }
}
