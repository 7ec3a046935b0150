package org.ofedj.abi.elf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ofedj.abi.AbiCheck;
import org.ofedj.abi.fixture.Tree;
import org.ofedj.abi.fixture.WithTree;
import org.ofedj.abi.report.Rule;

class DamageTest extends WithTree {
  @Test
  void fileCutShortIsNamedAndFails() throws Exception {
    Path verbs = tree.verbs("").build();
    byte[] whole = Files.readAllBytes(verbs);
    for (int length : List.of(4, 17, 63, 64, 200, 1000, whole.length / 2)) {
      Files.write(verbs, Arrays.copyOf(whole, length));

      assertThat(tree.verdict())
          .as("cut to %d", length)
          .containsExactly("error damaged-elf libfv.so.1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gnu", "sysv"})
  void noCorruptionMakesTheCheckThrowOrHang(String hash) throws Exception {
    Path verbs =
        tree.verbs("")
            .uses("puts")
            .needs(Tree.hostLibrary("libc.so.6"))
            .flags(List.of("--hash-style=" + hash, "-z", "noseparate-code", "-z", "norelro", "-s"))
            .build();
    tree.library("libuser.so.1").uses("alloc_pd").needs(verbs).build();
    Path intact = elsewhere.verbs("").build();
    AbiCheck check = tree.check().sysroot(Tree.in(folder, "bare").root()).baseline(intact);
    byte[] whole = Files.readAllBytes(verbs);
    Random random = new Random(1);
    int damaged = 0;
    for (int round = 0; round < Integer.getInteger("abi.rounds", 400); round++) {
      byte[] bytes = whole.clone();
      for (int i = 0; i < 4; i++) {
        bytes[4 + random.nextInt(bytes.length - 4)] = (byte) random.nextInt();
      }
      Files.write(verbs, bytes);
      if (check.run().errors().stream().anyMatch(error -> error.rule() == Rule.DAMAGED_ELF)) {
        damaged++;
      }
    }
    assertThat(damaged).isPositive();
  }
}
