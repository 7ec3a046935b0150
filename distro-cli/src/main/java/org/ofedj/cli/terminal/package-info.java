/** What the user sees: progress on standard error, results on standard output, an exit status. */
@NullMarked
package org.ofedj.cli.terminal;

import org.jspecify.annotations.NullMarked;
