/** Reads the files that travel inside ofedj's jar: scripts, templates and the catalog. */
@NullMarked
package org.ofedj.builder.bundled;

import org.jspecify.annotations.NullMarked;
