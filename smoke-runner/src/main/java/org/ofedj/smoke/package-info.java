/** The smoke run: stages a set on a target, runs its components' checks there, and reports. */
@NullMarked
package org.ofedj.smoke;

import org.jspecify.annotations.NullMarked;
