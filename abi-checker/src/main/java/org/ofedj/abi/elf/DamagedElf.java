package org.ofedj.abi.elf;

/** A file that starts as ELF does but cannot be what it claims. The message says why. */
public final class DamagedElf extends Exception {
  DamagedElf(String reason) {
    super(reason);
  }
}
