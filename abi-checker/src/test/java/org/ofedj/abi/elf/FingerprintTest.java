package org.ofedj.abi.elf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ofedj.abi.fixture.Unit;
import org.ofedj.abi.fixture.WithTree;

class FingerprintTest extends WithTree {
  private static List<String> interfaceOf(Unit library) throws IOException {
    return Fingerprint.linkInterface(library.build()).orElseThrow();
  }

  private static String digestOf(Unit program) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    assertThat(Fingerprint.digestProgram(program.build(), digest)).isTrue();
    return HexFormat.of().formatHex(digest.digest());
  }

  @Test
  void interfaceChangesWithWhatALinkerSeesAndNothingElse() throws Exception {
    List<String> before = interfaceOf(tree.verbs(""));

    assertThat(before)
        .contains(
            "soname libfv.so.1",
            "version FV_1.1",
            "exports alloc_pd@FV_1.0 type=1 binding=1 visibility=0 size=64 alignment=8 writable");
    assertThat(interfaceOf(tree.verbs("").says("other contents"))).isEqualTo(before);
    assertThat(interfaceOf(tree.verbs("").uses("new_import"))).isNotEqualTo(before);
  }

  @Test
  void programsDigestIgnoresItsBuildId() throws Exception {
    String before = digestOf(tree.program("app").flags(List.of("--build-id=0x11111111")));

    List<String> other = List.of("--build-id=0x22222222");
    assertThat(digestOf(tree.program("app").flags(other))).isEqualTo(before);
    assertThat(digestOf(tree.program("app").flags(other).says("new"))).isNotEqualTo(before);
    assertThat(Fingerprint.linkInterface(tree.resolve("app"))).isEmpty();
  }
}
