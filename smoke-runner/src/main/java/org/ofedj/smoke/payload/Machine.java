package org.ofedj.smoke.payload;

import java.util.Set;

/**
 * What a node says of itself.
 *
 * @param processor as {@code uname -m} names it
 * @param libc as {@code getconf GNU_LIBC_VERSION} gives it; empty when it is not glibc
 * @param flags the processor's features, as in /proc/cpuinfo
 */
public record Machine(String name, String processor, String libc, Set<String> flags) {}
