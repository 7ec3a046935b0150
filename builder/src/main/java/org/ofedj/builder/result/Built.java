package org.ofedj.builder.result;

import java.nio.file.Path;
import java.util.List;
import org.ofedj.builder.dist.PackageSet;

/** A result, and a folder in which its packages lie undamaged. */
public record Built(Result result, Path folder) {
  public List<PackageSet.Located> packages() {
    return result.rpms().stream().map(rpm -> new PackageSet.Located(rpm, folder)).toList();
  }
}
