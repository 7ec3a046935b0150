/**
 * Reads what the dynamic loader reads of an ELF file: the program headers, and the tables that the
 * dynamic segment points to. Files are mapped, so that only those pages are ever touched.
 */
@NullMarked
package org.ofedj.abi.elf;

import org.jspecify.annotations.NullMarked;
