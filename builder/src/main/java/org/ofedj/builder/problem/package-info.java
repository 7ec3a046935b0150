/** How ofedj says that it could not do its job, as opposed to finding that something is bad. */
@NullMarked
package org.ofedj.builder.problem;

import org.jspecify.annotations.NullMarked;
