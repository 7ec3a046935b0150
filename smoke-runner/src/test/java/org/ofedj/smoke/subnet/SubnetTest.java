package org.ofedj.smoke.subnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two switches, 1 and 2, joined by their ports 2; the host 3 is on port 1 of the second. */
class SubnetTest {
  private static final List<String> CABLES =
      List.of(
          cable("SW", 1, 2, "SW", 2, 2), cable("SW", 2, 2, "SW", 1, 2),
          cable("SW", 2, 1, "CA", 3, 1), cable("CA", 3, 1, "SW", 2, 1));

  @Test
  void workingSubnetHasNoFaults() {
    Subnet subnet = new Subnet(CABLES);

    assertThat(subnet.lidFaults()).isEmpty();
    assertThat(subnet.routeFaults(tables(1))).isEmpty();
    assertThat(subnet.stateFaults(Collections.nCopies(4, "Active/  LinkUp"))).isEmpty();
  }

  @Test
  void routingLoopIsFound() {
    assertThat(new Subnet(CABLES).routeFaults(tables(2)))
        .containsExactly(
            "no route leads from switch 0x0000000000000001 to LID 3",
            "no route leads from switch 0x0000000000000002 to LID 3");
  }

  @Test
  void sharedLidIsFound() {
    assertThat(
            new Subnet(CABLES.stream().map(l -> l.replace("CA     3", "CA     1")).toList())
                .lidFaults())
        .containsExactly("LID 1 was given to 0x0000000000000001 and 0x0000000000000003");
  }

  @Test
  void portLeftInInitIsFound() {
    assertThat(
            new Subnet(CABLES).stateFaults(List.of("Active/", "Active/", "Active/", "Initialize/")))
        .containsExactly("3 of 4 cabled ports are active");
  }

  private static String cable(String kind, int id, int port, String farKind, int far, int farPort) {
    return "%s %5d %2d 0x%016x 4x SDR - %s %5d %2d 0x%016x ( 'x' - 'y' )"
        .formatted(kind, id, port, id, farKind, far, farPort, far);
  }

  private static List<String> tables(int exitOfSecondSwitchToHost) {
    String heading = "Unicast lids [0x0-0x3] of switch DR path 0 guid 0x%016x (x):";
    return List.of(
        heading.formatted(1),
        "0x0001 000",
        "0x0002 002",
        "0x0003 002",
        heading.formatted(2),
        "0x0001 002",
        "0x0002 000",
        "0x0003 00" + exitOfSecondSwitchToHost);
  }
}
