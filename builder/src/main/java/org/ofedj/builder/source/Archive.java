package org.ofedj.builder.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ofedj.builder.manifest.Source;
import org.ofedj.builder.store.Digest;

/**
 * A component's source, as the one file that goes into its SRPM.
 *
 * @param origin where it came from, in words
 * @param extension such as {@code .tar.xz}
 */
public record Archive(String origin, Digest sha256, String extension, long bytes) {
  private static final Map<String, String> EXTENSION_BY_MAGIC =
      Map.of("\u001f\u008b", ".tar.gz", "BZh", ".tar.bz2", "\u00fd7zXZ", ".tar.xz");
  private static final int TAR_MAGIC_AT = 257;

  /** Describes a file by its content, since a URL says little about what it leads to. */
  static Archive of(Source origin, Path file) throws IOException {
    return new Archive(origin.toString(), Digest.of(file), extension(file), Files.size(file));
  }

  private static String extension(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(512), ISO_8859_1);
      return EXTENSION_BY_MAGIC.entrySet().stream()
          .filter(magic -> head.startsWith(magic.getKey()))
          .map(Map.Entry::getValue)
          .findAny()
          .orElse(head.startsWith("ustar", TAR_MAGIC_AT) ? ".tar" : "");
    }
  }
}
