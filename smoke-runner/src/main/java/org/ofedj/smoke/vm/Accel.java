package org.ofedj.smoke.vm;

import java.util.Locale;

/** How QEMU runs the guest's code. */
public enum Accel {
  /** KVM where it proves to work, and otherwise TCG. */
  AUTO,
  KVM,
  /** Emulation, which needs nothing of the host. */
  TCG;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
