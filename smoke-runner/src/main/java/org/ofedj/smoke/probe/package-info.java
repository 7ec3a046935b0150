/** What the C programs under native-src print, as records. */
@NullMarked
package org.ofedj.smoke.probe;

import org.jspecify.annotations.NullMarked;
