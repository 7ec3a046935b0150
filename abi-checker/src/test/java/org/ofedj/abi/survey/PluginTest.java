package org.ofedj.abi.survey;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ofedj.abi.fixture.WithTree;

class PluginTest extends WithTree {
  @BeforeEach
  void buildPlugin() throws IOException {
    tree.library("plugins/libacm.so").uses("host_log").build();
  }

  @Test
  void withoutAHostAnUnresolvedSymbolIsAWarning() throws Exception {
    tree.program("never-opens-anything").defines("host_log").build();

    assertThat(tree.verdict()).containsExactly("warning missing-symbol plugins/libacm.so host_log");
    assertThat(tree.check().run().passed()).isTrue();
  }

  @Test
  void programThatExportsWhatIsLackingIsTheHost() throws Exception {
    tree.program("daemon").opens().defines("host_log").build();
    tree.program("other").opens().build();

    assertThat(tree.verdict()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"$ORIGIN/plugins/libacm.so", "%s/libacm.so", "$ORIGIN/plugins/lib%s.so"})
  void hostThatNamesItMustSupplyIt(String name) throws Exception {
    tree.program("daemon").opens(name).build();

    assertThat(tree.verdict()).containsExactly("error missing-symbol plugins/libacm.so host_log");
  }

  @Test
  void everyHostThatNamesItCounts() throws Exception {
    tree.program("good").opens("libacm.so").defines("host_log").build();
    tree.program("poor").opens("libacm.so").build();

    assertThat(only(tree.check()).evidence()).contains("in the process of poor");
  }

  @Test
  void programsThatShareAFolderOpenOnlyTheirOwnPlugins() throws Exception {
    tree.program("good").opens("$ORIGIN/plugins").defines("host_log").build();
    tree.program("other").opens("$ORIGIN/plugins").build();

    assertThat(tree.verdict()).isEmpty();
  }

  @Test
  void hostsScopeCanBindItToCompatCode() throws Exception {
    tree.library("plugins/libacm.so").uses("alloc_pd", "fork_init").build();
    tree.program("daemon").opens("libacm.so").needs(tree.verbs("").build()).build();

    assertThat(tree.verdict())
        .containsExactly(
            "error unversioned-compat plugins/libacm.so alloc_pd",
            "error underlinked plugins/libacm.so fork_init",
            "error mixed-abi plugins/libacm.so alloc_pd");
  }

  @Test
  void libraryThatOpensItNeedNotBeLinked() throws Exception {
    Path opener = tree.library("libcore.so.1").opens().defines("host_log@@CORE_1").build();
    tree.program("tool").needs(opener).build();

    assertThat(tree.verdict()).isEmpty();
  }

  @Test
  void mayCountOnALibraryThatItsHostOpensFirst() throws Exception {
    Path machine = tree.library("server/libvm.so").defines("host_log").build();
    tree.library("plugins/libacm.so").uses("host_log").needs(machine).build();
    assertThat(tree.verdict()).containsExactly("error missing-library plugins/libacm.so");

    tree.program("launcher").opens("%s/libvm.so").build();
    assertThat(tree.verdict()).isEmpty();
  }

  @Test
  void libraryMayTakeSymbolsFromTheOneThatAlwaysLoadsIt() throws Exception {
    Path ucm = tree.library("plugins/libacm.so").uses("host_log").build();
    tree.library("libucs.so.0").runpath("$ORIGIN/plugins").defines("host_log").needs(ucm).build();

    assertThat(tree.verdict()).isEmpty();
  }
}
