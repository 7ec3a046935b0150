package org.ofedj.builder.manifest;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The {@code [build]} table: how the source becomes installed files.
 *
 * @param folder the component's own folder below the prefix, if it has one
 * @param bootstrap the command that makes {@code configure} when the source comes without it
 * @param tools programs of its dependencies that the build runs, as paths below their roots
 * @param discard patterns of installed files that are not to be packaged
 * @param add files beside the manifest, by the path that each is installed at
 */
public record Recipe(
    BuildSystem system,
    List<String> options,
    Optional<String> folder,
    List<String> bootstrap,
    List<String> tools,
    List<String> discard,
    SortedMap<String, Path> add) {}
