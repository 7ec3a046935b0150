package org.ofedj.smoke.payload;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The x86-64 microarchitecture level that a file's GNU property note says it needs. */
final class IsaLevel {
  private static final int EM_X86_64 = 62;
  private static final int PT_GNU_PROPERTY = 0x6474e553;
  private static final int X86_ISA_1_NEEDED = 0xc0008002;
  private static final int PROGRAM_HEADER = 56;
  private static final int NOTE_HEADER = 16;

  private IsaLevel() {}

  /** From 1 to 4; 0 for a file that does not say, or is for another processor. */
  static int of(Path elf) throws IOException {
    try (FileChannel channel = FileChannel.open(elf)) {
      long size = Math.min(channel.size(), Integer.MAX_VALUE);
      ByteBuffer file = channel.map(FileChannel.MapMode.READ_ONLY, 0, size);
      file.order(ByteOrder.LITTLE_ENDIAN);
      int segments = file.getShort(18) == EM_X86_64 ? file.getChar(56) : 0;
      for (int i = 0; i < segments; i++) {
        int header = file.getInt(32) + i * PROGRAM_HEADER;
        if (file.getInt(header) == PT_GNU_PROPERTY) {
          return inNote(file, file.getInt(header + 8), file.getInt(header + 32));
        }
      }
      return 0;
    } catch (IndexOutOfBoundsException e) {
      return 0; // Damage is for the ABI gate to report.
    }
  }

  /**
   * A property is a type, a size, and data padded to 8 bytes; this one has a bit for each level.
   */
  private static int inNote(ByteBuffer file, int start, int size) {
    for (int at = start + NOTE_HEADER; at < start + size; at += (file.getChar(at + 4) + 15) & ~7) {
      if (file.getInt(at) == X86_ISA_1_NEEDED) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(file.getInt(at + 8));
      }
    }
    return 0;
  }
}
