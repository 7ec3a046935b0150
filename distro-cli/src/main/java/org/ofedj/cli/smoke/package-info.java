/** The {@code smoke} command, and the smoke options of {@code build}. */
@NullMarked
package org.ofedj.cli.smoke;

import org.jspecify.annotations.NullMarked;
