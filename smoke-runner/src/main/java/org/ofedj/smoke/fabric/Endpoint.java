package org.ofedj.smoke.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ofedj.smoke.node.Node;
import org.ofedj.smoke.probe.Port;

/** One port of one node. */
public record Endpoint(Node node, Port port) {
  /**
   * Sorts ports into groups that should reach each other: on each kind of fabric and each
   * InfiniBand subnet, the first ports of all nodes form a rail, the second ports another.
   */
  public static List<List<Endpoint>> rails(List<Endpoint> endpoints) {
    Map<List<Object>, Integer> seen = new HashMap<>();
    Map<List<Object>, List<Endpoint>> rails = new LinkedHashMap<>();
    for (Endpoint endpoint : endpoints) {
      Port port = endpoint.port;
      String network = port.infiniband() ? port.subnet() : port.fabric();
      int position = seen.merge(List.of(endpoint.node, network), 1, Integer::sum);
      rails.computeIfAbsent(List.of(network, position), rail -> new ArrayList<>()).add(endpoint);
    }
    return List.copyOf(rails.values());
  }

  /** The name or address under which {@code caller} reaches this node by TCP. */
  public String addressFor(Endpoint caller) {
    if (!port.address().isEmpty()) {
      return port.address();
    }
    return caller.node.equals(node) ? "127.0.0.1" : node.host();
  }

  @Override
  public String toString() {
    return node + ":" + port;
  }
}
