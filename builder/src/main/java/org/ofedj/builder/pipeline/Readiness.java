package org.ofedj.builder.pipeline;

import java.io.IOException;
import java.util.Optional;
import org.ofedj.builder.event.Events;
import org.ofedj.builder.host.Host;
import org.ofedj.builder.host.HostPackages;
import org.ofedj.builder.host.Prerequisites;
import org.ofedj.builder.host.Toolchain;
import org.ofedj.builder.manifest.Manifest;
import org.ofedj.builder.plan.Plan;
import org.ofedj.builder.problem.Problem;
import org.ofedj.builder.sandbox.Sandbox;

/** Everything about the machine that can stop a build, checked before anything is compiled. */
public record Readiness(Plan plan, Sandbox sandbox, Optional<Smoke> smoke) {

  public HostPackages needs() throws IOException, InterruptedException {
    HostPackages needs = Toolchain.PACKAGER.and(Toolchain.REPOSITORY).and(sandbox.needs());
    for (Manifest manifest : plan.components()) {
      needs = needs.and(manifest.hostPackages());
    }
    return smoke.isPresent() ? needs.and(smoke.get().needs()) : needs;
  }

  /** Returns the host once it is ready, or throws a {@link Problem} that says how to make it so. */
  public Host require(boolean install, Events events) throws IOException, InterruptedException {
    Host host = new Prerequisites(events).require(needs(), install);
    sandbox.check();
    return host;
  }
}
