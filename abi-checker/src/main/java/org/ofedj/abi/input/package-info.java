/** Takes files, trees and archives as one set, installed over a host. */
@NullMarked
package org.ofedj.abi.input;

import org.jspecify.annotations.NullMarked;
