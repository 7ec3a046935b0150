/** {@code build}, and the commands that examine what it needs and what it leaves. */
@NullMarked
package org.ofedj.cli.build;

import org.jspecify.annotations.NullMarked;
