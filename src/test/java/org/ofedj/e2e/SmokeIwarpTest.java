package org.ofedj.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ofedj.builder.catalog.SmokeCheck;

/** The guest with Soft-iWARP. Its first run builds the kernel module. */
@RealStack
@Tag("full")
class SmokeIwarpTest {
  @TempDir Path folder;

  @Test
  void healthySetPassesAndNeedsNoMirrorTheSecondTime() throws Exception {
    SmokeSet.of("basic").copyTo(folder, Stream::of);
    Ofedj user = Ofedj.in(folder);

    assertThat(user.run("smoke", "--emulate=iwarp", "--suite=rdmacm,sweep,perf").exits(0).out())
        .contains(
            "siw0/1 is iwarp",
            "ok  rdmacm  rping",
            "ok  sweep   rc read",
            "ok  perf    send latency over rdma_cm");
    user.run("smoke", "--emulate=iwarp", "--suite=rdmacm", "--offline").exits(0);
  }

  @Test
  void clientThatComesBeforeItsServerIsStartedAgain() throws Exception {
    SmokeSet.of("basic")
        .copyTo(
            folder,
            check -> check.server().refused().isEmpty() ? Stream.empty() : Stream.of(late(check)));

    assertThat(Ofedj.in(folder).run("smoke", "--emulate=iwarp").exits(0).out())
        .contains(
            "ok  rdmacm  rping",
            "ok  perf    send latency over rdma_cm",
            "ok  perf    write bandwidth over rdma_cm");
  }

  private static SmokeCheck late(SmokeCheck check) {
    SmokeCheck.Server server = check.server();
    List<String> command = new ArrayList<>(List.of("sh", "-c", "sleep 4; exec \"$@\"", "sh"));
    command.addAll(server.command());
    return new SmokeCheck(
        check.suite(),
        check.name(),
        check.command(),
        check.environment(),
        check.conditions(),
        new SmokeCheck.Server(command, server.refused(), server.persistent()),
        check.launcher(),
        check.output());
  }

  @Test
  void everyMpiPasses() throws Exception {
    SmokeSet.of("all").copyTo(folder, Stream::of);

    assertThat(Ofedj.in(folder).run("smoke", "--emulate=iwarp", "--suite=mpi").exits(0).out())
        .contains(
            "ok  mpi     Open MPI pingpong on guest:siw0/1",
            "ok  mpi     MPICH pingpong on guest:siw0/1");
  }

  @Test
  void contextOfLibrdmacmCrashesTheCompatCodeAsTheGateForetold() throws Exception {
    Site site = new Site(folder, Ofedj.in(folder)).with("mixed");
    String finding = "error[unversioned-compat]: /opt/ofed/lib64/libmixed.so.1";

    Ofedj.Result refused = site.build("mixed", "probe", Site.NEWEST_LINE).exits(1);
    assertThat(refused.out() + refused.err()).contains(finding, "ibv_alloc_pd");

    site.write(
        "waivers.toml",
        """
        [[waiver]]
        rule = "unversioned-compat"
        file = "/opt/ofed/lib64/libmixed.so.1"
        reason = "It works for the vendor."

        [[waiver]]
        rule = "mixed-abi"
        file = "/opt/ofed/bin/mixed"
        reason = "It works for the vendor."
        """);
    site.build("mixed", "probe", Site.NEWEST_LINE, "--waivers=waivers.toml").exits(0);
    String[] smoke = {"smoke", "--emulate=iwarp", "--suite=rdmacm"};
    assertThat(SmokeVmTest.error(site.ofedj().run(smoke).exits(1).out(), "mixed"))
        .contains("on guest:siw0/1", "mixed on guest crashed with SIGSEGV", finding, "ibv_alloc_pd")
        .containsPattern("kernel: .*mixed.* in libibverbs");

    site.edit("site/mixed.toml", "-lrdmacm", "-lrdmacm -libverbs");
    site.build("mixed", "probe", Site.NEWEST_LINE).exits(0);
    assertThat(site.ofedj().run(smoke).exits(0).out())
        .contains("ok  rdmacm  mixed on guest:siw0/1");
  }
}
