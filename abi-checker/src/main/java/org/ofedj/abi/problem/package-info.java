/** How the checker says that it cannot use an input, as opposed to finding fault with it. */
@NullMarked
package org.ofedj.abi.problem;

import org.jspecify.annotations.NullMarked;
