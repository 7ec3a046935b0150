/** The JSON files that ofedj keeps: records in the cache, and those that users store. */
@NullMarked
package org.ofedj.builder.json;

import org.jspecify.annotations.NullMarked;
