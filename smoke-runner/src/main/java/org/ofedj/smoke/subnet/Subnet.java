package org.ofedj.smoke.subnet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fabric as the standard diagnostics print it. Each method lists what is wrong with it. */
final class Subnet {
  private static final String END = "(\\w\\w) +(\\d+) +(\\d+) (0x\\p{XDigit}{16})";
  private static final Pattern CABLE = Pattern.compile(END + ".*? - " + END);
  private static final Pattern TABLE = Pattern.compile("Unicast lids .* guid (0x\\p{XDigit}{16})");
  private static final Pattern ROUTE = Pattern.compile("0x(\\p{XDigit}{4}) (\\d{3})");

  private final Map<End, End> cables = new LinkedHashMap<>();

  /** All ports of a switch share its GUID and its LID. */
  private record End(boolean onSwitch, int lid, int port, String guid) {
    static End read(Matcher line, int group) {
      return new End(
          line.group(group).equals("SW"),
          Integer.parseInt(line.group(group + 1)),
          Integer.parseInt(line.group(group + 2)),
          line.group(group + 3));
    }
  }

  /** Reads the output of {@code ibnetdiscover --ports}. */
  Subnet(List<String> discovery) {
    matches(CABLE, discovery).forEach(line -> cables.put(End.read(line, 1), End.read(line, 5)));
  }

  int cabledPorts() {
    return cables.size();
  }

  List<String> lidFaults() {
    Map<Integer, Set<String>> owners = new TreeMap<>();
    cables
        .keySet()
        .forEach(end -> owners.computeIfAbsent(end.lid, l -> new TreeSet<>()).add(end.guid));
    List<String> faults = new ArrayList<>();
    owners.forEach(
        (lid, guids) -> {
          if (lid == 0) {
            faults.add("no LID was given to " + String.join(", ", guids));
          } else if (guids.size() > 1) {
            faults.add("LID " + lid + " was given to " + String.join(" and ", guids));
          }
        });
    return cables.isEmpty() ? List.of("no port was discovered") : faults;
  }

  /** Reads the output of {@code iblinkinfo --line}. */
  List<String> stateFaults(List<String> links) {
    long active = links.stream().filter(line -> line.contains("Active/")).count();
    return active == cables.size()
        ? List.of()
        : List.of(active + " of " + cables.size() + " cabled ports are active");
  }

  /** Reads the output of {@code dump_fts}, and follows it from every switch to every LID. */
  List<String> routeFaults(List<String> dump) {
    Map<String, Map<Integer, Integer>> tables = new HashMap<>();
    Map<Integer, Integer> table = new HashMap<>();
    for (String line : dump) {
      Matcher heading = TABLE.matcher(line);
      Matcher route = ROUTE.matcher(line);
      if (heading.lookingAt()) {
        table = tables.computeIfAbsent(heading.group(1), guid -> new HashMap<>());
      } else if (route.lookingAt()) {
        table.put(Integer.parseInt(route.group(1), 16), Integer.valueOf(route.group(2)));
      }
    }
    Map<String, End> places = new LinkedHashMap<>();
    cables.keySet().forEach(end -> places.putIfAbsent(end.guid, end));
    List<String> faults = new ArrayList<>();
    for (End start : places.values().stream().filter(End::onSwitch).toList()) {
      for (End goal : places.values()) {
        if (!arrives(start, goal.lid, tables)) {
          faults.add("no route leads from switch " + start.guid + " to LID " + goal.lid);
        }
      }
    }
    return faults;
  }

  private boolean arrives(End start, int lid, Map<String, Map<Integer, Integer>> tables) {
    Set<String> visited = new HashSet<>();
    End at = start;
    while (at != null && at.lid != lid && visited.add(at.guid)) {
      int exit = tables.getOrDefault(at.guid, Map.of()).getOrDefault(lid, -1);
      at = cables.get(new End(true, at.lid, exit, at.guid));
    }
    return at != null && at.lid == lid;
  }

  private static Stream<Matcher> matches(Pattern pattern, List<String> lines) {
    return lines.stream().map(pattern::matcher).filter(Matcher::lookingAt);
  }
}
