package org.ofedj.builder.manifest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ofedj.builder.host.HostPackages;
import org.ofedj.builder.problem.Problem;

/** Reads one manifest file. */
final class ManifestReader {
  private static final long FORMAT = 1;
  private static final LocalDate UNDATED = LocalDate.of(2020, 1, 1);

  private final Path folder;

  private ManifestReader(Path folder) {
    this.folder = folder;
  }

  /** Throws a {@link Problem} that lists every mistake, calling the file {@code shownAs}. */
  static Manifest read(Path file, String shownAs) throws IOException {
    String text;
    try {
      text = Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new Problem(shownAs + ": not UTF-8 text", "save the file as UTF-8");
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    return Table.parse(shownAs, text, new ManifestReader(folder)::manifest);
  }

  private Manifest manifest(Table table) {
    if (table.number("format").orElse(FORMAT) != FORMAT) {
      table.mistake("format", "this ofedj reads manifests of format " + FORMAT, "upgrade ofedj");
    }
    table.require("source");
    table.refuseEmpty("source");
    table.require("build");
    return new Manifest(
        new ComponentName(table.string("name", Form.NAME, "unnamed")),
        table.string("version", Form.VERSION, ""),
        release(table),
        date(table),
        about(table),
        Set.copyOf(table.choices("profiles", Profile.values())),
        table.strings("depends", Form.NAME).stream().distinct().map(ComponentName::new).toList(),
        table.place("depends"),
        table.tables("source", source -> SourceReader.read(source, folder)),
        files(table, "patches"),
        table.table("host", ManifestReader::host).orElse(HostPackages.NONE),
        table.table("build", this::recipe).orElse(standInRecipe()),
        table.tables("package", this::subpackage),
        table.tables("smoke", SmokeCheck::read));
  }

  private static int release(Table table) {
    long release = table.number("release").orElse(1L);
    if (release < 0 || release > Integer.MAX_VALUE) {
      table.mistake("release", "'release' cannot be " + release, "count releases from 1");
    }
    return (int) release;
  }

  private static LocalDate date(Table table) {
    LocalDate date = table.date("date").orElse(UNDATED);
    if (date.getYear() < 2001 || date.isAfter(LocalDate.now(ZoneOffset.UTC))) {
      table.mistake(
          "date", "'date' cannot be " + date, "give a day since 2001 that has begun in UTC");
    }
    return date;
  }

  private static Manifest.About about(Table table) {
    String summary = table.string("summary", Form.LINE, "");
    return new Manifest.About(
        summary,
        table.optionalString("description").orElse(summary + "."),
        table.string("license", Form.LINE, ""),
        table.strings("license-files", Form.PATH),
        table.optionalString("homepage", Form.WORD));
  }

  private static HostPackages host(Table table) {
    return new HostPackages(
        table.strings("debian", Form.HOST_PACKAGE), table.strings("rpm", Form.HOST_PACKAGE));
  }

  private Recipe recipe(Table table) {
    SortedMap<String, Path> add = new TreeMap<>();
    table
        .stringMap("add")
        .forEach(
            (installed, file) -> {
              if (table.conforms("add", installed, Form.PATH)) {
                add.put(installed, file(table, "add", file));
              }
            });
    return new Recipe(
        table.choice("system", BuildSystem.values()),
        table.strings("options", Form.LINE),
        table.optionalString("folder", Form.FOLDER),
        table.strings("bootstrap", Form.LINE),
        table.strings("tools", Form.PATH),
        table.strings("discard", Form.PATTERN),
        add);
  }

  private static Recipe standInRecipe() {
    return new Recipe(
        BuildSystem.MAKE,
        List.of(),
        Optional.empty(),
        List.of(),
        List.of(),
        List.of(),
        new TreeMap<>());
  }

  private Subpackage subpackage(Table table) {
    List<Path> units = files(table, "units");
    units.forEach(unit -> table.conforms("units", String.valueOf(unit.getFileName()), Form.PATH));
    return new Subpackage(
        table.string("name", Form.NAME, ""),
        table.string("summary", Form.LINE, ""),
        table.strings("requires", Form.NAME),
        table.strings("files", Form.PATTERN),
        table.strings("exclude", Form.PATTERN),
        table.strings("config", Form.PATTERN),
        units);
  }

  private List<Path> files(Table table, String key) {
    return table.strings(key, Form.LINE).stream().map(name -> file(table, key, name)).toList();
  }

  private Path file(Table table, String key, String name) {
    Path file = folder.resolve(name).normalize();
    if (!Files.isRegularFile(file)) {
      table.mistake(
          key, "there is no file '" + name + "'", "give its path from the manifest's folder");
    }
    return file;
  }
}
