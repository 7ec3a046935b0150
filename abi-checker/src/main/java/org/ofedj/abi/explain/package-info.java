/** Says, for one symbol, who binds to which definition and why. */
@NullMarked
package org.ofedj.abi.explain;

import org.jspecify.annotations.NullMarked;
