/** The {@code abi-check} command. */
@NullMarked
package org.ofedj.cli.abi;

import org.jspecify.annotations.NullMarked;
