package org.ofedj.abi.report;

/** For people: a block for each finding, then one line of totals. */
final class TextFormat {
  private TextFormat() {}

  static String render(Report report) {
    StringBuilder text = new StringBuilder();
    report.findings().forEach(finding -> text.append(finding).append("\n\n"));
    int errors = report.errors().size();
    text.append(count(report.files(), "file")).append(" checked: ").append(count(errors, "error"));
    text.append(", ").append(count(report.findings().size() - errors, "warning"));
    if (!report.waivers().isEmpty()) {
      text.append(", ").append(report.waivers().size()).append(" waived");
    }
    return text.append('\n').toString();
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
