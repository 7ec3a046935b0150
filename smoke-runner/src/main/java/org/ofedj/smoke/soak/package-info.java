/** Watching a long-lived process, round after round, for the steady growth that betrays a leak. */
@NullMarked
package org.ofedj.smoke.soak;

import org.jspecify.annotations.NullMarked;
