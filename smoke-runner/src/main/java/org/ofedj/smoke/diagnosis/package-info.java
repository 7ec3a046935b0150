/** Turns what went wrong on a node into a sentence that says what to do about it. */
@NullMarked
package org.ofedj.smoke.diagnosis;

import org.jspecify.annotations.NullMarked;
