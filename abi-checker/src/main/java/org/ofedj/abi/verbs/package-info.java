/** How libibverbs finds its providers, which it does only when a device is present. */
@NullMarked
package org.ofedj.abi.verbs;

import org.jspecify.annotations.NullMarked;
