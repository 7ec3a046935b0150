package org.ofedj.abi.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.ofedj.abi.fixture.WithTree;

class ExplanationTest extends WithTree {
  @Test
  void tellsWhoBindsToWhatAndWhy() throws Exception {
    Path user = tree.library("libuser.so.1").uses("alloc_pd").build();
    Path late = tree.library("liblate.so.1").defines("alloc_pd").build();
    Path other = tree.library("libother.so.1").nodes("O_1").defines("alloc_pd@O_2").build();
    tree.program("app").needs(user, other, tree.verbs("").build(), late).build();

    assertThat(tree.check().explain("alloc_pd"))
        .isEqualTo(
            """
            alloc_pd is defined in
              libother.so.1: alloc_pd@O_2 (compat)
              libfv.so.1: alloc_pd@@FV_1.1 (default), alloc_pd@FV_1.0 (compat)
              liblate.so.1: alloc_pd (no version)

            libuser.so.1 asks for alloc_pd with no version
              passes over libother.so.1, which has only alloc_pd@O_2 (compat)
              binds to alloc_pd@FV_1.0 (compat) in libfv.so.1, found through RUNPATH
              because a reference with no version takes the definition in the library's first \
            version node
              and not to alloc_pd in liblate.so.1, which is loaded later
              in the process of app
            """);
  }

  @Test
  void unknownSymbolIsRefused() throws Exception {
    tree.verbs("").build();

    assertThatThrownBy(() -> tree.check().explain("aloc_pd")).hasMessageEndingWith("'aloc_pd'");
  }
}
