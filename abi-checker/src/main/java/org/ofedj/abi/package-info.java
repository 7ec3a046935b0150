/**
 * The public API: {@link org.ofedj.abi.AbiCheck}, and the {@code report} package of its results.
 */
@NullMarked
package org.ofedj.abi;

import org.jspecify.annotations.NullMarked;
