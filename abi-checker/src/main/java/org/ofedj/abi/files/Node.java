package org.ofedj.abi.files;

/** What a layer has at a path. */
public sealed interface Node permits Node.Folder, Node.Link, Blob {
  Node FOLDER = new Folder();

  /** A folder; its layer lists it. */
  record Folder() implements Node {}

  /** A symbolic link. */
  record Link(String target) implements Node {}
}
