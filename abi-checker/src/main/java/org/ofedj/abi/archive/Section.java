package org.ofedj.abi.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The next so many bytes of an archive. Having fewer is an error, and closing does nothing. */
final class Section extends InputStream {
  private final InputStream archive;
  private long left;

  Section(InputStream archive, long length) {
    this.archive = archive;
    this.left = length;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (left <= 0) {
      return -1;
    }
    int count = Malformed.blaming(() -> archive.read(buffer, offset, (int) Math.min(length, left)));
    if (count < 0) {
      throw Malformed.cutShort();
    }
    left -= count;
    return count;
  }

  void skipRest() throws IOException {
    if (left > 0) {
      transferTo(OutputStream.nullOutputStream());
    }
  }
}
