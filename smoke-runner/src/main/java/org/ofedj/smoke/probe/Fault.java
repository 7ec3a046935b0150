package org.ofedj.smoke.probe;

import org.jspecify.annotations.Nullable;

/**
 * Why a probe gave up.
 *
 * @param bytes the size in hand; 0 for none
 * @param lastGood the size before it; 0 for none
 * @param status with {@code opcode} and {@code vendorError}, what a failed completion said
 */
public record Fault(
    String cause,
    String message,
    @Nullable String device,
    int bytes,
    int lastGood,
    @Nullable String status,
    @Nullable String opcode,
    long vendorError) {

  /** Whether this only follows from a fault somewhere else. */
  public boolean secondary() {
    return cause.equals("peer") || "IBV_WC_WR_FLUSH_ERR".equals(status);
  }
}
