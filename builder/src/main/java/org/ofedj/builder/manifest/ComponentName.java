package org.ofedj.builder.manifest;

import java.util.regex.Pattern;

/** The name of a component; safe in a path, a spec and a shell command as it stands. */
public record ComponentName(String text) implements Comparable<ComponentName> {
  static final Pattern FORM = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.+-]*");

  public ComponentName {
    if (!FORM.matcher(text).matches()) {
      throw new IllegalArgumentException("not a component name: " + text);
    }
  }

  @Override
  public int compareTo(ComponentName other) {
    return text.compareTo(other.text);
  }

  @Override
  public String toString() {
    return text;
  }
}
