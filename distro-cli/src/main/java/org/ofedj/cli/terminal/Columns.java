package org.ofedj.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows of text, lined up in columns. */
public final class Columns {
  private final String indent;
  private final List<List<String>> rows = new ArrayList<>();

  public Columns(String indent) {
    this.indent = indent;
  }

  /** Several values as one cell, which is never blank and holds no space. */
  public static String list(Collection<?> values) {
    return values.isEmpty() ? "-" : values.stream().map(String::valueOf).collect(joining(","));
  }

  public Columns add(String... cells) {
    rows.add(List.of(cells));
    return this;
  }

  @Override
  public String toString() {
    Map<Integer, Integer> widths = new HashMap<>();
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths.merge(i, row.get(i).length(), Math::max);
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      text.append(indent);
      for (int i = 0; i < row.size() - 1; i++) {
        text.append(row.get(i))
            .append(" ".repeat(widths.getOrDefault(i, 0) - row.get(i).length() + 2));
      }
      text.append(row.get(row.size() - 1)).append('\n');
    }
    return text.toString();
  }
}
