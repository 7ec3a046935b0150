package org.ofedj.abi.archive;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;

/** The archive is at fault, and not the disk that it is being unpacked to. */
final class Malformed extends IOException {
  Malformed(String reason) {
    super(reason);
  }

  /** Something that reads an archive through a library. */
  @FunctionalInterface
  interface Reading<T> {
    T get() throws IOException;
  }

  /** Runs {@code reading}. Decoders meet damage with all kinds of exception, unchecked ones too. */
  static <T> T blaming(Reading<T> reading) throws Malformed {
    try {
      return reading.get();
    } catch (EOFException e) {
      throw cutShort();
    } catch (IOException | RuntimeException e) {
      throw new Malformed(requireNonNullElse(e.getMessage(), "its data cannot be decoded"));
    }
  }

  static Malformed cutShort() {
    return new Malformed("it is cut short");
  }
}
