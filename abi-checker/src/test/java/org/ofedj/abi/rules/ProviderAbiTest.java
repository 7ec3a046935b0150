package org.ofedj.abi.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ofedj.abi.AbiCheck;
import org.ofedj.abi.AbiCheckException;
import org.ofedj.abi.fixture.Tree;
import org.ofedj.abi.fixture.Unit;
import org.ofedj.abi.fixture.WithTree;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;

class ProviderAbiTest extends WithTree {
  private static final String LIB = "opt/ofed/lib64/";
  private static final String PROVIDER = LIB + "libibverbs/librxe-rdmav57.so";
  private static final String DRIVER = "opt/ofed/etc/libibverbs.d/rxe.driver";

  private Path verbs;

  @BeforeEach
  void buildHealthyStack() throws IOException {
    verbs = libibverbs(tree, 57);
    provider(PROVIDER, verbs).build();
    tree.write(DRIVER, "# comment\n\tdriver  rxe\n");
    tree.program("opt/ofed/bin/ibv_devices").runpath("/" + LIB).needs(verbs).build();
  }

  private static Path libibverbs(Tree in, int abi) throws IOException {
    return in.library(LIB + "libibverbs.so.1")
        .defines("register_driver@@IBVERBS_PRIVATE_" + abi)
        .opens("/opt/ofed/etc/libibverbs.d", "/" + LIB + "libibverbs/lib%s-rdmav" + abi + ".so")
        .build();
  }

  private Unit provider(String path, Path against) {
    return tree.library(path).runpath("/" + LIB).uses("register_driver").needs(against);
  }

  private String complaint() throws AbiCheckException {
    List<Finding> findings =
        tree.check().run().errors().stream().filter(f -> f.rule() == Rule.PROVIDER_ABI).toList();
    assertThat(findings).hasSize(1);
    return findings.get(0).file() + ": " + findings.get(0).message();
  }

  @Test
  void healthyStackPassesInstalledOrAsAMovedPrefix() throws Exception {
    assertThat(tree.verdict()).isEmpty();

    AbiCheck moved = AbiCheck.of(List.of(tree.resolve("opt/ofed")));
    assertThat(Tree.brief(moved.libraryPath(List.of(tree.resolve(LIB))))).isEmpty();
  }

  @Test
  void providerMayBeALinkToALibrary() throws Exception {
    provider(LIB + "libmlx5.so.1", verbs).build();
    tree.link(LIB + "libibverbs/libmlx5-rdmav57.so", "../libmlx5.so.1");
    tree.write(DRIVER, "driver rxe\ndriver mlx5");

    assertThat(tree.verdict()).isEmpty();
  }

  @Test
  void suffixMustMatch() throws Exception {
    Files.move(tree.resolve(PROVIDER), tree.resolve(PROVIDER.replace("57", "34")));

    assertThat(complaint())
        .endsWith("looks for librxe-rdmav57.so, and would not find this librxe-rdmav34.so");
  }

  @Test
  void privateVersionMustMatch() throws Exception {
    provider(PROVIDER, libibverbs(elsewhere, 34)).build();

    assertThat(complaint())
        .isEqualTo(PROVIDER + ": it was built for IBVERBS_PRIVATE_34, which this libibverbs lacks");
  }

  @Test
  void driverFileMustBeWhereLibibverbsReads() throws Exception {
    Files.delete(tree.resolve(DRIVER));
    tree.write("etc/libibverbs.d/rxe.driver", "driver rxe\n");

    assertThat(complaint()).startsWith(PROVIDER + ": no driver file names it");
  }

  @Test
  void providerMustBeWhereLibibverbsLooks() throws Exception {
    Files.move(tree.resolve(PROVIDER), tree.resolve("opt/ofed/bin/librxe-rdmav57.so"));

    assertThat(complaint()).endsWith("it is not where libibverbs looks for librxe-rdmav57.so");
  }

  @Test
  void driverLineNeedsItsProvider() throws Exception {
    Files.delete(tree.resolve(PROVIDER));

    assertThat(complaint())
        .isEqualTo(DRIVER + ": it names the driver 'rxe', but there is no librxe-rdmav57.so");
  }

  @Test
  void providerMustBindInsideItsPrograms() throws Exception {
    provider(PROVIDER, verbs).uses("absent").build();

    assertThat(complaint()).endsWith("libibverbs could not load it, for want of absent");
  }
}
