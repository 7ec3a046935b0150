package org.ofedj.abi.report;

/** A finding that a waiver has accepted, and the reason that it gives. */
public record Waived(Finding finding, String reason) {}
