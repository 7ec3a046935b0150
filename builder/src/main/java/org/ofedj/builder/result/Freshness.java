package org.ofedj.builder.result;

/** Whether a component has to be built. */
public sealed interface Freshness {
  String NEVER_BUILT = "never built";

  record Current(Built built) implements Freshness {}

  record Stale(String reason) implements Freshness {}
}
