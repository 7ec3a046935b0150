package org.ofedj.smoke.probe;

/** The mean of some transfers of one size by one pair. Latency is one way. */
public record Sample(int pair, int bytes, int iterations, double latencyUs, double gbitPerS) {}
