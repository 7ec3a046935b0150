package org.ofedj.builder.manifest;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ofedj.builder.host.HostPackages;
import org.ofedj.builder.host.Toolchain;

/**
 * All that ofedj knows of one component.
 *
 * @param dependsPlace where {@code depends} stands, for errors found once the catalog is whole
 * @param date the day stamped on the packages, in place of the day they happen to be built; no file
 *     in them is newer
 * @param packages the split into RPMs; empty when all files go in one
 */
public record Manifest(
    ComponentName name,
    String version,
    int release,
    LocalDate date,
    About about,
    Set<Profile> profiles,
    List<ComponentName> depends,
    String dependsPlace,
    List<Source> sources,
    List<Path> patches,
    HostPackages host,
    Recipe recipe,
    List<Subpackage> packages,
    List<SmokeCheck> smoke) {

  /** What the packages tell people; {@code licenseFiles} are paths in the source. */
  public record About(
      String summary,
      String description,
      String license,
      List<String> licenseFiles,
      Optional<String> homepage) {}

  /** Where the component installs: the prefix, or a folder of its own below it. */
  public String root(Prefix prefix) {
    return recipe.folder().map(folder -> prefix + "/" + withIdentity(folder)).orElse(prefix.path());
  }

  /** Fills in {@code {prefix}}, {@code {root}}, {@code {name}} and {@code {version}}. */
  public String expand(String text, Prefix prefix) {
    return withIdentity(text).replace("{root}", root(prefix)).replace("{prefix}", prefix.path());
  }

  /** The host's packages that its build compiles with. */
  public HostPackages hostPackages() {
    return Toolchain.COMPILER.and(recipe.system().needs()).and(host);
  }

  /** The names of its binary packages, without the distribution's name in front. */
  public List<String> packageNames() {
    return packages.isEmpty()
        ? List.of(name.text())
        : packages.stream().map(Subpackage::name).toList();
  }

  /** This component, taken from {@code source} alone. */
  public Manifest from(Source source) {
    return new Manifest(
        name,
        version,
        release,
        date,
        about,
        profiles,
        depends,
        dependsPlace,
        List.of(source),
        patches,
        host,
        recipe,
        packages,
        smoke);
  }

  private String withIdentity(String text) {
    return text.replace("{name}", name.text()).replace("{version}", version);
  }
}
