package org.ofedj.builder.manifest;

import java.util.List;
import java.util.Locale;
import org.ofedj.builder.host.HostPackages;

/** A way to build, with the tools that it takes beyond the compiler and make. */
public enum BuildSystem {
  CMAKE,
  AUTOTOOLS,
  MAKE;

  public HostPackages needs() {
    List<String> names =
        switch (this) {
          case CMAKE -> List.of("cmake");
          case AUTOTOOLS -> List.of("autoconf", "automake", "libtool");
          case MAKE -> List.of();
        };
    return new HostPackages(names, names);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
