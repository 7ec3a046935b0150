/** The packages under test: their files, and what they need of a machine. */
@NullMarked
package org.ofedj.smoke.payload;

import org.jspecify.annotations.NullMarked;
