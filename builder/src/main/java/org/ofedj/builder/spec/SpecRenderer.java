package org.ofedj.builder.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ofedj.builder.bundled.Resources;
import org.ofedj.builder.manifest.Catalog;
import org.ofedj.builder.manifest.Manifest;
import org.ofedj.builder.manifest.Prefix;
import org.ofedj.builder.manifest.Recipe;
import org.ofedj.builder.manifest.Source;
import org.ofedj.builder.manifest.Subpackage;

/** Renders specs. The same manifest gives the same spec on every machine. */
public final class SpecRenderer {
  private static final String TEMPLATES = "rpm-templates/";
  private static final List<String> SCRIPTS = List.of("stack-deps.sh", "list-files.sh");
  private static final DateTimeFormatter CHANGELOG_DAY =
      DateTimeFormatter.ofPattern("EEE MMM dd yyyy", Locale.US);

  // Freemarker is slow to start, so it does that while the caller gets on with other things.
  private static final CompletableFuture<Template> TEMPLATE =
      CompletableFuture.supplyAsync(SpecRenderer::load);

  private final Catalog catalog;
  private final Prefix prefix;

  public SpecRenderer(Catalog catalog, Prefix prefix) {
    this.catalog = catalog;
    this.prefix = prefix;
  }

  private static Template load() {
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setLocale(Locale.ROOT);
    configuration.setNumberFormat("c");
    // The usual ${...} is the shell's.
    configuration.setInterpolationSyntax(Configuration.SQUARE_BRACKET_INTERPOLATION_SYNTAX);
    try {
      String text = Files.readString(Resources.bundled(TEMPLATES + "component.spec.ftl"));
      return new Template("component.spec", text, configuration);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The spec for a source archive whose name ends in {@code extension}, such as {@code .tar.xz}.
   */
  public Spec render(Manifest manifest, String extension) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (String script : SCRIPTS) {
      files.put(script, Files.readAllBytes(Resources.bundled(TEMPLATES + script)));
    }
    String archive = manifest.name() + "-" + manifest.version() + extension;
    Map<String, Object> model = new HashMap<>();
    model.put("archive", archive);
    model.put("patches", patches(manifest, files));
    model.put("added", added(manifest, files));
    model.put("units", units(manifest, files));
    describe(manifest, model);
    instruct(manifest, model);
    StringWriter text = new StringWriter();
    try {
      TEMPLATE.join().process(model, text);
    } catch (TemplateException e) {
      throw new IllegalStateException("the spec template does not fit its model", e);
    }
    return new Spec(
        PackageSections.rpmName(manifest.name().text()),
        text.toString(),
        archive,
        files,
        manifest.date().atStartOfDay().toEpochSecond(ZoneOffset.UTC));
  }

  private void describe(Manifest manifest, Map<String, Object> model) {
    Manifest.About about = manifest.about();
    model.put("namespace", PackageSections.NAMESPACE);
    model.put("component", manifest.name().text());
    model.put("version", manifest.version());
    model.put("release", manifest.release());
    model.put("day", CHANGELOG_DAY.format(manifest.date()));
    model.put("summary", SpecText.line(about.summary()));
    model.put("description", SpecText.paragraphs(about.description()));
    model.put("license", SpecText.line(about.license()));
    model.put("licenses", about.licenseFiles());
    model.put("homepage", SpecText.line(Source.withoutCredentials(about.homepage().orElse(""))));
    model.put("packages", new PackageSections(manifest, catalog.below(manifest), prefix).all());
  }

  private void instruct(Manifest manifest, Map<String, Object> model) {
    Recipe recipe = manifest.recipe();
    List<String> bootstrap =
        recipe.bootstrap().isEmpty() ? List.of("autoreconf", "-fi") : recipe.bootstrap();
    model.put("prefix", prefix.path());
    model.put("folder", fromPrefix(manifest));
    model.put(
        "foldersBelow",
        Stream.concat(catalog.below(manifest).stream().map(this::fromPrefix), Stream.of(""))
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList());
    model.put("buildRequires", buildRequires(manifest));
    model.put("system", recipe.system().toString());
    model.put("options", words(manifest, recipe.options()));
    model.put("bootstrap", words(manifest, bootstrap));
    model.put("discard", recipe.discard());
  }

  private String fromPrefix(Manifest manifest) {
    return manifest.root(prefix).substring(prefix.path().length());
  }

  private List<String> words(Manifest manifest, List<String> words) {
    return words.stream().map(word -> SpecText.shellWord(manifest.expand(word, prefix))).toList();
  }

  private List<String> buildRequires(Manifest manifest) {
    List<String> names = new ArrayList<>(manifest.hostPackages().rpm());
    for (Manifest dependency : catalog.below(manifest)) {
      List<String> all = dependency.packageNames();
      List<String> devel = all.stream().filter(name -> name.endsWith("-devel")).toList();
      (devel.isEmpty() ? all : devel).forEach(name -> names.add(PackageSections.rpmName(name)));
    }
    return names;
  }

  private static List<String> patches(Manifest manifest, Map<String, byte[]> files)
      throws IOException {
    List<String> names = new ArrayList<>();
    for (Path patch : manifest.patches()) {
      String plain = String.valueOf(patch.getFileName()).replaceAll("[^A-Za-z0-9_.+-]", "_");
      String name = String.format(Locale.ROOT, "%04d-%s", names.size() + 1, plain);
      files.put(name, Files.readAllBytes(patch));
      names.add(name);
    }
    return names;
  }

  /** For each added file, its name in the SRPM and then the path that it is installed at. */
  private static SortedMap<String, String> added(Manifest manifest, Map<String, byte[]> files)
      throws IOException {
    SortedMap<String, String> added = new TreeMap<>();
    for (Map.Entry<String, Path> file : manifest.recipe().add().entrySet()) {
      String name = "added-" + (added.size() + 1) + "-" + Path.of(file.getKey()).getFileName();
      files.put(name, Files.readAllBytes(file.getValue()));
      added.put(name, file.getKey());
    }
    return added;
  }

  private List<String> units(Manifest manifest, Map<String, byte[]> files) throws IOException {
    List<String> names = new ArrayList<>();
    for (Subpackage part : manifest.packages()) {
      for (Path unit : part.units()) {
        String name = PackageSections.unitName(unit);
        files.put(name, manifest.expand(Files.readString(unit), prefix).getBytes(UTF_8));
        names.add(name);
      }
    }
    return names;
  }
}
