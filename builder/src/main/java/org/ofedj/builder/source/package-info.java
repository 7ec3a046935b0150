/** Brings a component's source into the store as one archive, verified before anything uses it. */
@NullMarked
package org.ofedj.builder.source;

import org.jspecify.annotations.NullMarked;
