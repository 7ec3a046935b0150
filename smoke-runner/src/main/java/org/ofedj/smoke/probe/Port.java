package org.ofedj.smoke.probe;

/**
 * A port as libibverbs sees it.
 *
 * @param fabric "infiniband", "roce" or "iwarp"
 * @param netdev its network interface; empty for none
 * @param address that interface's IPv4 address; empty for none
 */
public record Port(
    String device,
    int number,
    String fabric,
    String state,
    int physicalState,
    int gidIndex,
    String subnet,
    String guid,
    String netdev,
    String address,
    boolean emulated) {

  public boolean active() {
    return state.equals("active");
  }

  public boolean infiniband() {
    return fabric.equals("infiniband");
  }

  public String sysfs() {
    return "/sys/class/infiniband/" + device + "/ports/" + number;
  }

  @Override
  public String toString() {
    return device + "/" + number;
  }
}
