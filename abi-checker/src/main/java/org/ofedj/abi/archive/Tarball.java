package org.ofedj.abi.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads a tar stream, compressed or not. */
final class Tarball {
  private static final int BLOCK = 512;

  private Tarball() {}

  /** Whether {@code raw} is one. A compressed stream too damaged to tell counts as one. */
  static boolean matches(InputStream raw) throws IOException {
    try (InputStream plain = Compression.decode(raw)) {
      byte[] block = Compression.peek(plain, BLOCK);
      return TarArchiveInputStream.matches(block, block.length);
    } catch (Malformed e) {
      return true;
    }
  }

  static void read(InputStream raw, Entry.Visitor visitor) throws IOException {
    try (InputStream plain = Compression.decode(raw)) {
      TarArchiveInputStream tar = new TarArchiveInputStream(plain, UTF_8.name());
      TarArchiveEntry member;
      while ((member = Malformed.blaming(tar::getNextEntry)) != null) {
        if (!member.isFIFO() && !member.isCharacterDevice() && !member.isBlockDevice()) {
          visitor.visit(entry(member), new Section(tar, member.getRealSize()));
        }
      }
      Compression.finish(plain);
    }
  }

  private static Entry entry(TarArchiveEntry member) throws Malformed {
    Entry.Type type = type(member);
    String link = member.getLinkName();
    return new Entry(
        type,
        Entry.pathOf(member.getName()),
        member.getMode(),
        member.getLastModifiedTime(),
        type == Entry.Type.HARD_LINK ? Entry.pathOf(link) : link);
  }

  private static Entry.Type type(TarArchiveEntry member) {
    if (member.isSymbolicLink()) {
      return Entry.Type.SYMLINK;
    }
    if (member.isLink()) {
      return Entry.Type.HARD_LINK;
    }
    return member.isDirectory() ? Entry.Type.DIRECTORY : Entry.Type.FILE;
  }
}
