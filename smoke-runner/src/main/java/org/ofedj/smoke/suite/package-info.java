/** Which checks a run has, and how each is spread over all ports and judged among its peers. */
@NullMarked
package org.ofedj.smoke.suite;

import org.jspecify.annotations.NullMarked;
