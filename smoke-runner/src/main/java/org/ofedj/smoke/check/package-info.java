/** Running one check of a manifest, once, on one pair of ports. */
@NullMarked
package org.ofedj.smoke.check;

import org.jspecify.annotations.NullMarked;
