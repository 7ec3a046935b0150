package org.ofedj.cli.terminal;

/** The exit statuses that scripts rely on. */
public final class ExitStatus {
  public static final int GOOD = 0;

  /** The thing examined is bad: it does not compile, or fails the gate or a smoke test. */
  public static final int BAD = 1;

  /** ofedj could not do the job. */
  public static final int UNABLE = 2;

  public static final int INTERRUPTED = 130;

  private ExitStatus() {}
}
