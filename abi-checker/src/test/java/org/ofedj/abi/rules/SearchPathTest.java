package org.ofedj.abi.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ofedj.abi.AbiCheck;
import org.ofedj.abi.fixture.Tree;
import org.ofedj.abi.fixture.WithTree;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;

/** host-leak and bad-rpath, and what a set's own system folders count for. */
class SearchPathTest extends WithTree {
  private static final String ON_HOST = "libgcc_s.so.1";

  @Test
  void shippedLibraryThatTheHostsCopyStandsInForLeaks() throws Exception {
    Path own = tree.library("opt/ofed/lib64/" + ON_HOST).build();
    tree.program("opt/ofed/bin/good").runpath("/opt/ofed/lib64").needs(own).build();
    tree.program("opt/ofed/bin/NPibv").noSearchPath().needs(own).build();

    Finding finding = only(tree.check());
    assertThat(finding.rule()).isEqualTo(Rule.HOST_LEAK);
    assertThat(finding.file()).isEqualTo("opt/ofed/bin/NPibv");
    assertThat(finding.message()).endsWith("the set ships it as opt/ofed/lib64/" + ON_HOST);
    assertThat(finding.help()).contains("'$ORIGIN/../lib64'");
    assertThat(Tree.brief(tree.check().libraryPath(List.of(Path.of("/opt/ofed/lib64"))))).isEmpty();
  }

  @Test
  void leakThroughAHostLibraryIsTheProgramsFinding() throws Exception {
    tree.library("lib/" + ON_HOST).build();
    tree.program("app").runpath("$ORIGIN/lib").needs(Tree.hostLibrary("libstdc++.so.6")).build();

    assertThat(tree.verdict()).containsExactly("error host-leak app");
  }

  @ParameterizedTest
  @ValueSource(strings = {"usr/lib64", "usr/lib", "lib64", "opt/listed"})
  void systemFoldersOfTheSetComeBeforeTheHosts(String libraries) throws Exception {
    tree.write("etc/ld.so.conf.d/site.conf", "/opt/listed # added by the site\n");
    Path own = tree.library(libraries + "/" + ON_HOST).defines("only_here").build();
    tree.program("usr/bin/app").noSearchPath().uses("only_here").needs(own).build();
    Files.move(own, own.resolveSibling(ON_HOST + ".0"));

    assertThat(tree.verdict()).isEmpty();
  }

  @Test
  void libraryFolderOfAPrefixIsNoSystemFolder() throws Exception {
    tree.program("bin/app").noSearchPath().needs(tree.library("lib64/" + ON_HOST).build()).build();

    assertThat(tree.verdict()).containsExactly("error host-leak bin/app");
  }

  @Test
  void earlierInstallUnderTheReplacedPrefixIsNotSeen() throws Exception {
    Path stale = elsewhere.verbs("lib/").build();
    Path app = tree.program("app").runpath("$ORIGIN/../elsewhere/lib").needs(stale).build();
    AbiCheck check = AbiCheck.of(List.of(app));

    assertThat(Tree.brief(check)).isEmpty();
    assertThat(only(check.replacing(elsewhere.root())).rule()).isEqualTo(Rule.MISSING_LIBRARY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "$ORIGIN:|an empty entry",
        ".|depends on the working directory",
        "ORIGIN/../lib|depends on the working directory",
        "/builddir/build/BUILD/x/.libs|the build directory",
        "/tmp/stage/lib|the build directory",
        "/home/nobody-at-all/src/lib|the build directory"
      })
  void unsafeEntryIsABadRpath(String path, String complaint) throws Exception {
    tree.library("liba.so.1").rpath(path).build();

    assertThat(tree.verdict()).containsExactly("error bad-rpath liba.so.1");
    assertThat(only(tree.check()).message()).contains(complaint);
  }

  @Test
  void prefixMayLieAnywhereAsLongAsTheFileIsInIt() throws Exception {
    String path = tree.resolve("lib") + ":/opt/easybuild/lib:${ORIGIN}/$LIB";
    tree.program("bin/app").runpath(path).needs(tree.verbs("lib/").build()).build();

    assertThat(tree.verdict()).isEmpty();
  }
}
