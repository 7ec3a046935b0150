package org.ofedj.abi.loader;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.ofedj.abi.fixture.Tree;
import org.ofedj.abi.fixture.Unit;

/**
 * A program and some libraries with random needs, version scripts, references and search paths.
 * Each file is linked against stand-ins, from which the libraries that it meets may differ.
 */
final class RandomGraph {
  static final String PROGRAM = "app";

  static final List<String> SYMBOLS = List.of("s0", "s1", "s2", "s3");

  private static final List<String> NODES = List.of("V1", "V2", "V3");
  private static final List<String> FOLDERS = List.of("a", "b", "c");

  private record Exports(List<String> nodes, List<String> symbols) {}

  private record StandIn(Path file, Exports exports) {}

  final List<String> files = new ArrayList<>(List.of(PROGRAM));
  final List<Path> libraryPath = new ArrayList<>();

  private final Random random;
  private final Tree tree;
  private final List<StandIn> standIns = new ArrayList<>();

  RandomGraph(long seed, Tree tree) throws IOException {
    this.tree = tree;
    // Neighbouring seeds would give Random much the same first number.
    random = new Random(new SplittableRandom(seed).nextLong());
    for (int i = 2 + random.nextInt(4); i > 0; i--) {
      Exports exports = exports();
      files.add("lib" + i + ".so");
      standIns.add(new StandIn(library("link-time/lib" + i + ".so", exports).build(), exports));
    }
    for (StandIn standIn : standIns) {
      for (String folder : someOf(FOLDERS, chance(30) ? 2 : 1)) {
        Exports exports = chance(80) ? standIn.exports : exports();
        finish(library(folder + "/" + standIn.file.getFileName(), exports), standIn, exports);
      }
    }
    program();
    if (chance(40)) {
      someOf(FOLDERS, 1 + random.nextInt(3)).forEach(name -> libraryPath.add(tree.resolve(name)));
      libraryPath.removeIf(Files::notExists);
    }
  }

  private Exports exports() {
    List<String> nodes = NODES.subList(0, random.nextInt(NODES.size() + 1));
    List<String> symbols = new ArrayList<>();
    for (String symbol : someOf(SYMBOLS, 1 + random.nextInt(SYMBOLS.size()))) {
      List<String> versions = someOf(nodes, random.nextInt(nodes.size() + 1));
      boolean hasDefault = chance(75);
      for (int i = 0; i < versions.size(); i++) {
        symbols.add(symbol + (i == 0 && hasDefault ? "@@" : "@") + versions.get(i));
      }
      // Never beside versioned ones, for which GNU ld can write an index that does not exist.
      if (versions.isEmpty()) {
        symbols.add(symbol);
      }
    }
    return new Exports(nodes, symbols);
  }

  private Unit library(String path, Exports exports) {
    return tree.library(path)
        .nodes(exports.nodes.toArray(String[]::new))
        .defines(exports.symbols.toArray(String[]::new))
        .linkedBy(chance(20) ? "gold" : "bfd")
        .flags(List.of("--hash-style=" + (chance(30) ? "sysv" : "gnu")));
  }

  private void finish(Unit library, StandIn self, Exports own) throws IOException {
    List<StandIn> needs = someOf(standIns, random.nextInt(3));
    needs.remove(self);
    for (String symbol : someOf(SYMBOLS, 1 + random.nextInt(3))) {
      List<String> offered = versioned(needs, symbol);
      boolean defined = own.symbols.stream().anyMatch(export -> export.startsWith(symbol));
      String reference = !defined && !offered.isEmpty() && chance(40) ? anyOf(offered) : symbol;
      if (!own.symbols.contains(symbol) && chance(40)) {
        library.weaklyUses(reference);
      } else {
        library.uses(reference);
      }
    }
    link(library, needs, "$ORIGIN/../");
  }

  private void program() throws IOException {
    Unit program = tree.program(PROGRAM);
    List<StandIn> needs = someOf(standIns, 1 + random.nextInt(standIns.size()));
    for (String symbol : SYMBOLS) {
      boolean linkable =
          needs.stream()
              .flatMap(need -> need.exports.symbols.stream())
              .anyMatch(export -> export.equals(symbol) || export.startsWith(symbol + "@@"));
      if (linkable && chance(25)) {
        program.copies(symbol);
      } else if (linkable && chance(50)) {
        program.uses(symbol);
      } else if (chance(10)) {
        program.defines(symbol);
      }
    }
    link(program, needs, "$ORIGIN/");
  }

  private void link(Unit unit, List<StandIn> needs, String origin) throws IOException {
    needs.forEach(need -> unit.needs(need.file));
    String path =
        someOf(FOLDERS, chance(90) ? 3 : 2).stream().map(origin::concat).collect(joining(":"));
    if (origin.contains("..") && chance(20)) {
      unit.noSearchPath();
    } else if (chance(50)) {
      unit.rpath(path);
    } else {
      unit.runpath(path);
    }
    unit.build();
  }

  private static List<String> versioned(List<StandIn> libraries, String symbol) {
    return libraries.stream()
        .flatMap(library -> library.exports.symbols.stream())
        .filter(export -> export.startsWith(symbol + "@"))
        .map(export -> export.replace("@@", "@"))
        .toList();
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T anyOf(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  private <T> List<T> someOf(List<T> all, int count) {
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return new ArrayList<>(shuffled.subList(0, count));
  }
}
