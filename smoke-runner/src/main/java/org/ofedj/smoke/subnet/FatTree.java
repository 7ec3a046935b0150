package org.ofedj.smoke.subnet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A two-level fat tree, in the format that ibnetdiscover writes and ibsim reads. */
record FatTree(int spines, int leaves, int hostsPerLeaf) {
  static final FatTree SMALL = new FatTree(2, 4, 2);

  /** No vendor has this identifier, so a manager that is bound to it can open no real port. */
  private static final long FIRST_GUID = 0x020fed0000000000L;

  /** The port of the first host, at which programs attach to the simulator. */
  static final String FIRST_PORT = "0x%016x".formatted(FIRST_GUID + 1);

  int cabledPorts() {
    return 2 * leaves * (spines + hostsPerLeaf);
  }

  List<String> describe() {
    List<String> lines = new ArrayList<>(List.of("caguid=0x%x".formatted(FIRST_GUID)));
    for (int host = 0; host < leaves * hostsPerLeaf; host++) {
      String uplink = cable(1, "leaf" + host / hostsPerLeaf, 1 + host % hostsPerLeaf);
      Collections.addAll(lines, header("Hca", 1, "host" + host), uplink, "");
    }
    for (int leaf = 0; leaf < leaves; leaf++) {
      lines.add(header("Switch", hostsPerLeaf + spines, "leaf" + leaf));
      for (int i = 0; i < hostsPerLeaf; i++) {
        lines.add(cable(1 + i, "host" + (leaf * hostsPerLeaf + i), 1));
      }
      for (int spine = 0; spine < spines; spine++) {
        lines.add(cable(1 + hostsPerLeaf + spine, "spine" + spine, 1 + leaf));
      }
      lines.add("");
    }
    for (int spine = 0; spine < spines; spine++) {
      lines.add(header("Switch", leaves, "spine" + spine));
      for (int leaf = 0; leaf < leaves; leaf++) {
        lines.add(cable(1 + leaf, "leaf" + leaf, 1 + hostsPerLeaf + spine));
      }
      lines.add("");
    }
    return lines;
  }

  private static String header(String kind, int ports, String name) {
    return "%s %d \"%s\"".formatted(kind, ports, name);
  }

  private static String cable(int port, String peer, int peerPort) {
    return "[%d] \"%s\"[%d]".formatted(port, peer, peerPort);
  }
}
