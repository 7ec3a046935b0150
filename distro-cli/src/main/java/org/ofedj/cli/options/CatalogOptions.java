package org.ofedj.cli.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ofedj.builder.manifest.Catalog;
import org.ofedj.builder.manifest.Source;
import picocli.CommandLine.Option;

/** Which manifests there are. */
public final class CatalogOptions {
  @Option(
      names = "--manifests",
      paramLabel = "DIR",
      description = "Lay the manifests in DIR over the bundled ones. Repeatable.")
  private List<Path> overlays = new ArrayList<>();

  @Option(
      names = "--source",
      paramLabel = "NAME=PATH",
      description = "Take component NAME from a local folder or archive, for this run. Repeatable.")
  private Map<String, Path> sources = new LinkedHashMap<>();

  public Catalog load() throws IOException {
    Catalog catalog = Catalog.load(overlays);
    for (Map.Entry<String, Path> source : sources.entrySet()) {
      Path path = source.getValue();
      catalog =
          catalog.with(
              catalog
                  .named(source.getKey())
                  .from(new Source.Local(path.toAbsolutePath().normalize(), path.toString())));
    }
    return catalog;
  }
}
