package org.ofedj.builder.manifest;

import java.util.Locale;

/** A selection of components. Each profile holds all of those before it. */
public enum Profile {
  BASIC,
  HPC,
  ALL;

  public boolean includes(Manifest manifest) {
    return this == ALL
        || manifest.profiles().stream().anyMatch(named -> named.compareTo(this) <= 0);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
