/**
 * The commands about components and their sources: {@code list}, {@code spec} and {@code fetch}.
 */
@NullMarked
package org.ofedj.cli.catalog;

import org.jspecify.annotations.NullMarked;
