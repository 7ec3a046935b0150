/** The suite sm: a subnet manager at work on a simulated fabric, and what it must achieve there. */
@NullMarked
package org.ofedj.smoke.subnet;

import org.jspecify.annotations.NullMarked;
