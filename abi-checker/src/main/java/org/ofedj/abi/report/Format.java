package org.ofedj.abi.report;

/** The renderings of a report. Each gives the same bytes for the same findings. */
public enum Format {
  TEXT,
  JSON,
  SARIF,
  JUNIT
}
