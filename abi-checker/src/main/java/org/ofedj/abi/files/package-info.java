/**
 * File systems made of layers, so that packages and trees can be looked at as if they were
 * installed over a host, with nothing installed or unpacked.
 */
@NullMarked
package org.ofedj.abi.files;

import org.jspecify.annotations.NullMarked;
