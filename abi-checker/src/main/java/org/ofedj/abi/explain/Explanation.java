package org.ofedj.abi.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ofedj.abi.elf.Definition;
import org.ofedj.abi.elf.Name;
import org.ofedj.abi.elf.Reference;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.loader.Loaded;
import org.ofedj.abi.survey.Scene;
import org.ofedj.abi.survey.Survey;

/** The story of one symbol in a set. Processes in which it goes alike are told once. */
public final class Explanation {
  private static final int SETTINGS_SHOWN = 3;

  private final Name symbol;
  private final Map<Binary, List<Reference>> references = new HashMap<>();
  private final Map<Binary, List<Definition>> definers = new LinkedHashMap<>();
  private final Map<String, Set<String>> settingsByStory = new LinkedHashMap<>();

  private Explanation(Name symbol) {
    this.symbol = symbol;
  }

  /** The text; nothing if no file in any process defines {@code symbol} or refers to it. */
  public static Optional<String> of(String symbol, Survey survey) {
    Explanation explanation = new Explanation(Name.of(symbol.replaceFirst("@.*", "")));
    survey.wholeScenes().forEach(explanation::observe);
    return explanation.definers.isEmpty() && explanation.settingsByStory.isEmpty()
        ? Optional.empty()
        : Optional.of(explanation.text());
  }

  private void observe(Scene scene) {
    for (Loaded loaded : scene.map().added()) {
      Binary file = loaded.binary();
      List<Definition> definitions = file.elf().symbols().definitions(symbol);
      if (!definitions.isEmpty()) {
        definers.putIfAbsent(file, definitions);
      }
      for (Reference reference : references.computeIfAbsent(file, this::referencesOf)) {
        settingsByStory
            .computeIfAbsent(Story.of(loaded, reference, scene.map()), key -> new LinkedHashSet<>())
            .add(scene.setting());
      }
    }
  }

  private List<Reference> referencesOf(Binary file) {
    return file.elf().symbols().references(symbol);
  }

  private String text() {
    List<String> lines = new ArrayList<>();
    lines.add(symbol + (definers.isEmpty() ? " is defined nowhere" : " is defined in"));
    definers.forEach((file, all) -> lines.add("  " + file + ": " + Story.list(all)));
    settingsByStory.forEach(
        (story, settings) -> {
          lines.add("\n" + story);
          settings.stream().limit(SETTINGS_SHOWN).forEach(setting -> lines.add("  in " + setting));
          if (settings.size() > SETTINGS_SHOWN) {
            lines.add("  and in " + (settings.size() - SETTINGS_SHOWN) + " more");
          }
        });
    if (settingsByStory.isEmpty()) {
      lines.add("\nnothing refers to it");
    }
    return String.join("\n", lines) + "\n";
  }
}
