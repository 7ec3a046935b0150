package org.ofedj.smoke.fabric;

import java.util.List;

/** The two ends of a test, which may be one and the same. */
public record Pair<T>(T client, T server) {
  public List<T> ends() {
    return client.equals(server) ? List.of(client) : List.of(client, server);
  }

  @Override
  public String toString() {
    return client.equals(server) ? client.toString() : client + " -> " + server;
  }
}
