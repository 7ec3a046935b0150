package org.ofedj.builder.manifest;

import java.nio.file.Path;
import java.util.List;

/**
 * One {@code [[package]]} table. Patterns are relative to the component's root.
 *
 * @param requires packages of this component or of its dependencies
 * @param config files that an administrator may edit, which an upgrade then keeps
 * @param units systemd units beside the manifest
 */
public record Subpackage(
    String name,
    String summary,
    List<String> requires,
    List<String> files,
    List<String> exclude,
    List<String> config,
    List<Path> units) {}
