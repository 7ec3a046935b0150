/** {@code cache}: what the store holds, and pruning it. */
@NullMarked
package org.ofedj.cli.cache;

import org.jspecify.annotations.NullMarked;
