/**
 * The ports under test: how they are paired, how blame is narrowed, and what their counters say.
 */
@NullMarked
package org.ofedj.smoke.fabric;

import org.jspecify.annotations.NullMarked;
