package org.ofedj.abi.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ofedj.abi.AbiCheck;
import org.ofedj.abi.fixture.Processor;
import org.ofedj.abi.fixture.Tree;
import org.ofedj.abi.fixture.WithTree;
import org.ofedj.abi.report.Finding;

/** The three missing-* rules, wrong-class and wrong-machine. */
class MissingTest extends WithTree {
  @Test
  void missingLibraryIsReportedWithoutItsSymbols() throws Exception {
    tree.program("app").uses("alloc_pd").needs(elsewhere.verbs("").build()).build();

    assertThat(tree.run("app").status()).isEqualTo(127);
    Finding finding = only(tree.check());
    assertThat(finding.message()).isEqualTo("it needs libfv.so.1, which is not found");
    assertThat(finding.evidence()).contains("not through RUNPATH: " + tree.root());
    assertThat(Tree.brief(tree.check().libraryPath(List.of(elsewhere.root())))).isEmpty();
  }

  @Test
  void libraryOutOfReachIsLocated() throws Exception {
    tree.program("bin/app").needs(tree.verbs("lib64/").build()).build();

    Finding finding = only(tree.check());
    assertThat(finding.message())
        .endsWith("which the set ships as lib64/libfv.so.1, where no search path leads");
    assertThat(finding.help()).startsWith("link app with -Wl,-rpath,'$ORIGIN/../lib64'");
  }

  @Test
  void rpathIsInheritedAndRunpathIsNot() throws Exception {
    Path user =
        tree.library("lib/libuser.so.1").noSearchPath().needs(tree.verbs("lib/").build()).build();
    tree.program("app").rpath("$ORIGIN/lib").needs(user).build();
    assertThat(tree.run("app").status()).isZero();
    assertThat(tree.verdict()).isEmpty();

    tree.program("app").runpath("$ORIGIN/lib").needs(user).build();
    assertThat(tree.run("app").status()).isEqualTo(127);
    assertThat(tree.verdict()).containsExactly("error missing-library lib/libuser.so.1");
  }

  @Test
  void originIsAProgramsRealFolderButTheFolderOfALibrarysLink() throws Exception {
    Path user = tree.library("real/libuser.so.1").needs(tree.verbs("real/").build()).build();
    tree.link("links/libuser.so.1", "../real/libuser.so.1");
    tree.program("bin/app").runpath("$ORIGIN/../links").needs(user).build();
    Path link = elsewhere.link("app", "../tree/bin/app");

    assertThat(elsewhere.run("app").output()).contains("libfv.so.1: cannot open");
    assertThat(only(AbiCheck.of(List.of(link))).message()).startsWith("it needs libfv.so.1");
  }

  @Test
  void libraryWithoutItsSonameLinkIsMissing() throws Exception {
    Path verbs = tree.verbs("").build();
    tree.program("app").needs(verbs).build();
    Files.move(verbs, tree.resolve("libfv.so.1.0"));

    assertThat(only(tree.check()).help()).isEqualTo("add a symbolic link libfv.so.1 beside it");
  }

  @Test
  void loaderStopsAtAFileThatIsNoLibrary() throws Exception {
    tree.program("app").runpath("$ORIGIN:$ORIGIN/lib").needs(tree.verbs("lib/").build()).build();
    tree.write("libfv.so.1", "GROUP ( lib/libfv.so.1 )");

    assertThat(tree.run("app").status()).isEqualTo(127);
    assertThat(only(tree.check()).message()).endsWith("which is not a shared library");
  }

  @Test
  void missingInterpreterIsAMissingLibrary() throws Exception {
    tree.program("app").flags(List.of("--dynamic-linker=/lib/ld-absent.so.1")).build();

    assertThat(only(tree.check()).message()).startsWith("it needs /lib/ld-absent.so.1");
  }

  @Test
  void filteeComesBeforeItsFilter() throws Exception {
    tree.library("libreal.so.1").defines("work").build();
    Path filter =
        tree.library("libfilter.so.1").defines("work").flags(List.of("-F", "libreal.so.1")).build();
    tree.program("app").uses("work").needs(filter).build();

    assertThat(tree.run("app", "app").output()).contains("in libreal.so.1");
    assertThat(tree.check().explain("work")).contains("binds to work (no version) in libreal.so.1");
  }

  @Test
  void missingVersionIsReportedWithoutItsSymbols() throws Exception {
    Path newer = elsewhere.verbs("").defines("reg_dmabuf@@FV_1.2").build();
    tree.program("app").uses("reg_dmabuf").needs(newer).build();
    tree.verbs("").build();

    assertThat(tree.run("app").output()).contains("version `FV_1.2' not found");
    assertThat(tree.verdict()).containsExactly("error missing-version app reg_dmabuf");
  }

  @Test
  void libraryWithoutAVersionScriptEarnsOnlyTheLoadersWarning() throws Exception {
    tree.program("app").uses("fork_init").needs(elsewhere.verbs("").build()).build();
    Path libc = Tree.hostLibrary("libc.so.6");
    tree.library("libfv.so.1").defines("fork_init").uses("puts").needs(libc).build();

    assertThat(tree.run("app").status()).isZero();
    assertThat(tree.verdict()).containsExactly("warning missing-version app fork_init");
  }

  @Test
  void copiedVariableMustStillExistInTheLibrary() throws Exception {
    tree.program("app")
        .copies("limits")
        .needs(elsewhere.verbs("").defines("limits@@FV_1.1").build())
        .build();
    tree.verbs("").build();

    assertThat(tree.run("app").output()).contains("undefined symbol: limits");
    assertThat(tree.verdict()).containsExactly("error missing-symbol app limits");
  }

  @Test
  void unversionedReferenceCannotHaveALaterCompatVersion() throws Exception {
    Path user = tree.library("libuser.so.1").uses("register_driver").build();
    tree.program("app").needs(user, tree.verbs("").build()).build();

    assertThat(only(tree.check()).evidence())
        .contains("register_driver does not match register_driver@FV_1.1 in libfv.so.1");
  }

  @Test
  void libraryThatNothingLoadsMustBeWhole() throws Exception {
    tree.verbs("lib64/").build();
    tree.library("lib64/libmpich.so").uses("fork_init").build();

    Finding finding = only(tree.check());
    assertThat(finding.isError()).isTrue();
    assertThat(finding.help()).isEqualTo("link libmpich.so with -lfv, after its object files");
  }

  @Test
  void librariesThatOnlyNeedEachOtherAreStillJudged() throws Exception {
    Path first = tree.library("liba.so.1").needs(elsewhere.library("libb.so.1").build()).build();
    tree.library("libb.so.1").uses("absent").needs(first).build();

    assertThat(tree.verdict()).containsExactly("error missing-symbol libb.so.1 absent");
  }

  @ParameterizedTest
  @CsvSource({"I386,wrong-class", "AARCH64,wrong-machine", "PPC64,wrong-machine"})
  void foreignLibraryIsAFaultOnlyWhenThereIsNoOther(Processor other, String rule) throws Exception {
    Path own = tree.verbs("own/").build();
    tree.program("app").runpath("$ORIGIN:$ORIGIN/own").needs(own).build();
    tree.verbs("").on(other).build();
    assertThat(tree.run("app").status()).isZero();
    assertThat(tree.verdict()).isEmpty();

    Files.delete(own);
    assertThat(tree.verdict()).containsExactly("error " + rule + " app");
  }
}
