/** The results of a run, and the files that record them. */
@NullMarked
package org.ofedj.smoke.report;

import org.jspecify.annotations.NullMarked;
