package org.ofedj.abi.elf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.Set;

/** The C strings anywhere in a file: the only trace of the paths that it opens while running. */
public final class Text {
  private static final int CHUNK = 1 << 16;
  private static final int LONGEST = 4096;

  private final ByteBuffer bytes;

  Text(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  public int size() {
    return bytes.limit();
  }

  /** The printable strings that contain any of {@code parts}. Reads the whole file. */
  public Set<String> containing(String... parts) {
    Set<String> found = new LinkedHashSet<>();
    byte[] chunk = new byte[CHUNK + LONGEST];
    for (long start = 0; start < size(); start += CHUNK) {
      int length = (int) Math.min(chunk.length, size() - start);
      bytes.get((int) start, chunk, 0, length);
      String window = new String(chunk, 0, length, ISO_8859_1);
      for (String part : parts) {
        for (int at = window.indexOf(part); at >= 0 && at < CHUNK; ) {
          at = window.indexOf(part, addString((int) start + at, found) - (int) start + 1);
        }
      }
    }
    return found;
  }

  /** Adds the printable run around {@code offset} if it ends as a string does. Returns its end. */
  private int addString(int offset, Set<String> found) {
    int start = offset;
    int end = offset;
    while (end < size() && isPrintable(end)) {
      end++;
    }
    while (start > 0 && end - start <= LONGEST && isPrintable(start - 1)) {
      start--;
    }
    if (end < size() && bytes.get(end) == 0 && end - start <= LONGEST) {
      found.add(new Name(bytes, start).toString());
    }
    return end;
  }

  private boolean isPrintable(int offset) {
    int next = bytes.get(offset);
    return next >= ' ' || next == '\n' || next < -1;
  }
}
