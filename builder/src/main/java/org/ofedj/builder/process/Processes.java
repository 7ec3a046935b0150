package org.ofedj.builder.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs commands. A non-zero exit is a result, not an exception. */
public final class Processes {
  private Processes() {}

  /** What a short command wrote to its standard output and error, in the order written. */
  public record Output(Exit exit, String text) {}

  /**
   * Appends all output to {@code log}. Nothing in the command's process group outlives the call.
   */
  public static Exit run(Command command, Path log) throws IOException, InterruptedException {
    ProcessBuilder builder =
        detached(command).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
    try (Running running = Running.start(builder, command.limit())) {
      running.stdin().close();
      return running.await();
    }
  }

  /** As {@link #run}, for a command whose output fits in memory. */
  public static Output capture(Command command) throws IOException, InterruptedException {
    try (Running running =
        Running.start(detached(command).redirectErrorStream(true), command.limit())) {
      running.stdin().close();
      FutureTask<byte[]> output = new FutureTask<>(running.stdout()::readAllBytes);
      Thread reader = new Thread(output, "output reader");
      reader.setDaemon(true);
      reader.start();
      return new Output(running.await(), new String(output.get(), UTF_8));
    } catch (ExecutionException e) {
      throw new IOException("cannot read the output of " + command, e);
    }
  }

  /** Starts a program to talk to through pipes, appending its standard error to {@code log}. */
  public static Running start(Command command, Path log) throws IOException {
    return Running.start(
        detached(command).redirectError(Redirect.appendTo(log.toFile())), command.limit());
  }

  /**
   * Runs a command that may ask the user for a password, and so keeps the terminal; Ctrl-C reaches
   * it from there. Its output goes to {@code lines}.
   */
  public static Exit attended(Command command, Consumer<String> lines)
      throws IOException, InterruptedException {
    Process process =
        builder(command).redirectInput(Redirect.INHERIT).redirectErrorStream(true).start();
    Thread reader = new Thread(() -> process.inputReader(UTF_8).lines().forEach(lines));
    reader.setDaemon(true);
    reader.start();
    try {
      if (!process.waitFor(command.limit().toMillis(), TimeUnit.MILLISECONDS)) {
        return new Exit(-1, true);
      }
      reader.join(1000);
      return new Exit(process.exitValue(), false);
    } finally {
      process.toHandle().destroy();
    }
  }

  private static ProcessBuilder detached(Command command) {
    return builder(command.under(List.of("setsid", "--")));
  }

  private static ProcessBuilder builder(Command command) {
    ProcessBuilder builder =
        new ProcessBuilder(command.arguments()).directory(command.directory().toFile());
    builder.environment().clear();
    builder.environment().putAll(command.environment());
    return builder;
  }
}
