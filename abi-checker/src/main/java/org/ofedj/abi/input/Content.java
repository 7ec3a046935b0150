package org.ofedj.abi.input;

/** What the loader finds when it opens a file. */
public sealed interface Content permits Binary, Content.Damaged, Content.Other {
  /** An ELF file that no loader could use. */
  record Damaged(String name, String reason) implements Content {}

  /** A linker script, debuginfo, or anything else that was never meant to be loaded. */
  record Other() implements Content {}
}
