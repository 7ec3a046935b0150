package org.ofedj.abi.elf;

import org.jspecify.annotations.Nullable;

/** What a file was built for. Only files of one target can share a process. */
public record Target(int bits, boolean bigEndian, int machineCode) {
  // Spelled out because a record's own are bootstrapped on first use, at a tenth of a short run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target target
        && target.bits == bits
        && target.bigEndian == bigEndian
        && target.machineCode == machineCode;
  }

  @Override
  public int hashCode() {
    return machineCode << 8 | bits | (bigEndian ? 1 : 0);
  }

  /** The processor as {@code uname -m} names it. */
  public String uname() {
    return machine() == Machine.OTHER ? "machine " + machineCode : machine().uname;
  }

  /** The name of Debian's library folder for this processor. */
  public String multiarch() {
    return machine().multiarch;
  }

  Machine machine() {
    return Machine.of(machineCode, bigEndian);
  }

  @Override
  public String toString() {
    return bits + "-bit " + uname();
  }
}
