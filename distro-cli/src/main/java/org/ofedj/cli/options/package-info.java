/** Options that several commands share. */
@NullMarked
package org.ofedj.cli.options;

import org.jspecify.annotations.NullMarked;
