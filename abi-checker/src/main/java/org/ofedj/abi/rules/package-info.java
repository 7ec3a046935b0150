/** One class for each rule. A rule reads a survey, and words what it finds along with a remedy. */
@NullMarked
package org.ofedj.abi.rules;

import org.jspecify.annotations.NullMarked;
