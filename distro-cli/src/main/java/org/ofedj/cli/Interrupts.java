package org.ofedj.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into an interrupt of the working thread, which then cleans up. */
final class Interrupts {
  private static final long CLEAN_UP_SECONDS = 60;

  private Interrupts() {}

  /** Runs {@code work}. After a signal the JVM waits for it, then exits with 128 + the signal. */
  static int deliveredTo(IntSupplier work) {
    Thread worker = Thread.currentThread();
    CountDownLatch done = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(worker, done)));
    try {
      return work.getAsInt();
    } finally {
      done.countDown();
    }
  }

  private static void interrupt(Thread worker, CountDownLatch done) {
    worker.interrupt();
    try {
      if (!done.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
        System.err.println("warning: gave up cleaning; the next run removes what is left");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
