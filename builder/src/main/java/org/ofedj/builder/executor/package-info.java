/** Which machine runs a build, and how many may run at once. */
@NullMarked
package org.ofedj.builder.executor;

import org.jspecify.annotations.NullMarked;
