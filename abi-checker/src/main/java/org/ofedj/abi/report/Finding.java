package org.ofedj.abi.report;

import java.util.List;
import java.util.StringJoiner;

/**
 * One cause of trouble in one file.
 *
 * @param file an installed path for a package's file; otherwise a path from the input
 * @param symbols all that the cause affects, sorted; empty if it is not about symbols
 * @param evidence lines that show why, which may name only the first few symbols
 * @param help the remedy
 */
public record Finding(
    Rule rule,
    Severity severity,
    String file,
    List<String> symbols,
    String message,
    List<String> evidence,
    String help)
    implements Comparable<Finding> {

  public Finding {
    symbols = List.copyOf(symbols);
    evidence = List.copyOf(evidence);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** The order of reports: by file, then rule, then message. */
  @Override
  public int compareTo(Finding other) {
    int byFile = file.compareTo(other.file);
    int byRule = rule.compareTo(other.rule);
    return byFile != 0 ? byFile : byRule != 0 ? byRule : message.compareTo(other.message);
  }

  /** The finding as the text report shows it, with nothing in it that could steer a terminal. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n  ");
    text.add(Printable.of(severity.id() + "[" + rule.id() + "]: " + file + ": " + message));
    evidence.forEach(line -> text.add(Printable.of(line)));
    return text.add("help: " + Printable.of(help)).toString();
  }
}
