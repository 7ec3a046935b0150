/** Decides what to build, and in which order. Nothing here reads or writes a file. */
@NullMarked
package org.ofedj.builder.plan;

import org.jspecify.annotations.NullMarked;
