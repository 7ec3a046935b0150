/** Runs the ABI check on packaged bytes, as the installed system would resolve them. */
@NullMarked
package org.ofedj.builder.gate;

import org.jspecify.annotations.NullMarked;
