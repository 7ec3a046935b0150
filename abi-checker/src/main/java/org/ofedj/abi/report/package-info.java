/** What a check returns, and its renderings. With {@code org.ofedj.abi}, this is the public API. */
@NullMarked
package org.ofedj.abi.report;

import org.jspecify.annotations.NullMarked;
