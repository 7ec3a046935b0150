package org.ofedj.abi.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.ofedj.abi.fixture.WithTree;

class MixedAbiTest extends WithTree {
  @Test
  void namesBothSidesOfAMixedProcess() throws Exception {
    Path verbs = tree.verbs("").build();
    Path cm = tree.library("libcm.so.1").uses("open_device").needs(verbs).build();
    tree.program("app").needs(tree.library("libmpi.so").uses("alloc_pd").needs(cm).build()).build();

    assertThat(tree.check().run().findings().get(0))
        .hasToString(
            """
            error[mixed-abi]: app: one process mixes two ABIs of libfv.so.1: libmpi.so gets \
            alloc_pd@FV_1.0, and libcm.so.1 gets open_device@@FV_1.1
              compat: libmpi.so uses alloc_pd@FV_1.0
              default: libcm.so.1 uses open_device@@FV_1.1
              help: link libmpi.so with -lfv, after its object files\
            """);
  }

  @Test
  void separateProcessesDoNotMix() throws Exception {
    Path verbs = tree.verbs("").build();
    tree.program("new").uses("alloc_pd").needs(verbs).build();
    tree.program("old").uses("alloc_pd@FV_1.0").needs(verbs).build();

    assertThat(tree.verdict()).containsExactly("error explicit-compat old alloc_pd");
  }

  @Test
  void twoSonamesOfOneLibraryMix() throws Exception {
    Path first = tree.library("libnl.so.1").build();
    Path user = tree.library("libuser.so.1").needs(tree.library("libnl.so.3").build()).build();
    tree.program("app").needs(first, user, tree.library("libnl-route.so.3").build()).build();

    assertThat(only(tree.check()).message())
        .isEqualTo("one process loads both libnl.so.1 and libnl.so.3");
  }

  @Test
  void pluginCanMixWithItsHost() throws Exception {
    Path verbs = tree.verbs("").build();
    tree.program("app").opens("$ORIGIN/old.so").uses("open_device").needs(verbs).build();
    tree.library("old.so").uses("alloc_pd@FV_1.0").needs(verbs).build();

    assertThat(tree.verdict())
        .containsExactly(
            "error explicit-compat old.so alloc_pd", "error mixed-abi old.so alloc_pd");
  }
}
