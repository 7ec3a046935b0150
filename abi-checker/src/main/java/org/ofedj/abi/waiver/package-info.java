/** Waivers: a site's written reasons for letting particular findings pass. */
@NullMarked
package org.ofedj.abi.waiver;

import org.jspecify.annotations.NullMarked;
