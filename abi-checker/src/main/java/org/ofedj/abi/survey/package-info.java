/** Decides in which processes each file of a set is to be judged, and loads them all. */
@NullMarked
package org.ofedj.abi.survey;

import org.jspecify.annotations.NullMarked;
