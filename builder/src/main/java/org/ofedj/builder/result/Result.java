package org.ofedj.builder.result;

import java.util.List;
import java.util.SortedMap;
import org.ofedj.builder.dist.PackageSet;

/**
 * A finished build.
 *
 * @param seconds how long it took, for choosing what to start first next time
 */
public record Result(
    SortedMap<String, String> inputs,
    List<PackageSet.Rpm> rpms,
    Interface offers,
    double seconds) {}
