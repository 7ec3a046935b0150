package org.ofedj.abi.report;

import java.util.Locale;

/** Whether a finding fails the check. */
public enum Severity {
  ERROR,
  WARNING;

  /** The word that reports use. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
