package org.ofedj.builder.executor;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.ofedj.builder.manifest.ComponentName;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.process.Command;
import org.ofedj.builder.process.Exit;
import org.ofedj.builder.process.Processes;

/** Runs each build as a Slurm job of {@code cpus} cores, through srun. */
public record SlurmExecutor(int cpus, Optional<String> partition, Optional<String> account)
    implements Executor {
  private static final Duration QUEUE = Duration.ofDays(7);

  /** Throws a {@link Problem} unless Slurm would accept such jobs. */
  public void check() throws IOException, InterruptedException {
    List<String> trial = srun("ofedj-trial");
    Collections.addAll(trial, "--test-only", "true");
    Processes.Output output = Processes.capture(Command.of(trial).with(System.getenv()));
    if (!output.exit().ok()) {
      throw new Problem(
          "Slurm will not take a job of " + cpus + " cores",
          List.of(output.text()),
          "check that srun works here, then --partition, --account and --jobs");
    }
  }

  @Override
  public Closeable turn() {
    return () -> {};
  }

  @Override
  public Optional<Path> jobServer() {
    return Optional.empty();
  }

  @Override
  public Exit run(ComponentName component, Command command, Consumer<String> lines)
      throws IOException, InterruptedException {
    String job = "ofedj-" + component + "-" + UUID.randomUUID().toString().substring(0, 8);
    // srun needs the user's variables to find the cluster; the build must see none of them.
    List<String> wrapper = srun(job);
    Collections.addAll(wrapper, "--", "/usr/bin/env", "-i");
    command.environment().forEach((name, value) -> wrapper.add(name + "=" + value));
    Command submitted =
        new Command(
            command.under(wrapper).arguments(),
            System.getenv(),
            command.directory(),
            command.limit().plus(QUEUE));
    try {
      return Processes.stream(submitted, lines);
    } catch (InterruptedException | IOException e) {
      // A killed srun leaves its job running, or waiting in the queue.
      Processes.capture(Command.of("scancel", "--name", job).with(System.getenv()));
      throw e;
    }
  }

  private List<String> srun(String job) {
    List<String> words = new ArrayList<>();
    Collections.addAll(words, "srun", "--job-name=" + job, "--nodes=1", "--ntasks=1");
    Collections.addAll(words, "--cpus-per-task=" + cpus, "--mpi=none");
    partition.ifPresent(name -> words.add("--partition=" + name));
    account.ifPresent(name -> words.add("--account=" + name));
    return words;
  }

  @Override
  public boolean remote() {
    return true;
  }

  @Override
  public void close() {
    // Each job ended with its own call.
  }
}
