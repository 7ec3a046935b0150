package org.ofedj.abi.elf;

import org.jspecify.annotations.Nullable;

/**
 * A version node that a file defines, or needs of a library.
 *
 * @param index its number in this file; defined nodes count from 2, in their script's order
 * @param library the library that it is needed of; null for a node that the file defines
 * @param weak whether the loader goes on without it
 */
public record Version(String name, int index, @Nullable String library, boolean weak) {
  /** Whether it is for a project's own files only, as {@code IBVERBS_PRIVATE_34} is. */
  public boolean isPrivate() {
    return name.contains("PRIVATE");
  }
}
