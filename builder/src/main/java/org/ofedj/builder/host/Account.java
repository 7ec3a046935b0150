package org.ofedj.builder.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The account that ofedj runs under. */
public final class Account {
  private Account() {}

  public static boolean isRoot() throws IOException {
    return Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
  }
}
