package org.ofedj.builder.manifest;

import java.util.List;
import java.util.Map;

/**
 * One {@code [[smoke]]} table: a command that shows the component at work.
 *
 * @param server a peer that must be listening before {@code command} starts; empty for none
 */
public record SmokeCheck(
    String suite,
    String name,
    List<String> server,
    List<String> command,
    Map<String, String> environment) {

  static SmokeCheck read(Table table) {
    return new SmokeCheck(
        table.string("suite"),
        table.string("name"),
        table.strings("server"),
        table.requiredStrings("command"),
        table.stringMap("environment"));
  }
}
