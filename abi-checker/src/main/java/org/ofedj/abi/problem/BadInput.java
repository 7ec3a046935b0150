package org.ofedj.abi.problem;

import java.io.IOException;

/** An input that cannot be used. The message names it and the cause. */
public final class BadInput extends IOException {
  private final String help;

  public BadInput(String message, String help) {
    super(message);
    this.help = help;
  }

  /** The user's next step. */
  public String help() {
    return help;
  }
}
