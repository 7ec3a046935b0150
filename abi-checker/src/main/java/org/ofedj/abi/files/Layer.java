package org.ofedj.abi.files;

import java.util.Collection;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One tree of files. Paths are absolute, and every step but the last is a folder of this layer. */
public interface Layer {
  /** What is at {@code path}, without following a link there; null if nothing usable is. */
  @Nullable Node at(String path);

  /** The names in {@code folder}; none if it cannot be listed. */
  Collection<String> list(String folder);

  /** This layer, less the paths and nodes that are {@code hidden} and all that is below them. */
  default Layer without(BiPredicate<String, Node> hidden) {
    Layer all = this;
    return new Layer() {
      @Override
      public @Nullable Node at(String path) {
        Node node = all.at(path);
        return node == null || hidden.test(path, node) ? null : node;
      }

      @Override
      public Collection<String> list(String folder) {
        return all.list(folder);
      }
    };
  }
}
