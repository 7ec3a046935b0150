/** The entry point: picks the command, and turns its outcome into an exit status. */
@NullMarked
package org.ofedj.cli;

import org.jspecify.annotations.NullMarked;
