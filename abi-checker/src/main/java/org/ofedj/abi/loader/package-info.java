/**
 * A model of glibc's dynamic loader: which files it would map, in which order, and to which
 * definition it would bind each reference. It judges nothing.
 */
@NullMarked
package org.ofedj.abi.loader;

import org.jspecify.annotations.NullMarked;
