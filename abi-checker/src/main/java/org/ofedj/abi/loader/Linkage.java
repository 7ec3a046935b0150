package org.ofedj.abi.loader;

import java.util.List;
import org.ofedj.abi.elf.Reference;
import org.ofedj.abi.input.Binary;

/** What became of one file's imports. Processes in which they fare alike share one instance. */
public final class Linkage {
  private final Binary user;
  private final List<Binding> bindings;
  private final List<Reference> missing;

  Linkage(Binary user, List<Binding> bindings, List<Reference> missing) {
    this.user = user;
    this.bindings = bindings;
    this.missing = missing;
  }

  public Binary user() {
    return user;
  }

  public List<Binding> bindings() {
    return bindings;
  }

  /** The references at which the loader would fail. A weak one that finds nothing is just null. */
  public List<Reference> missing() {
    return missing;
  }
}
