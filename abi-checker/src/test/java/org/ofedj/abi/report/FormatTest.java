package org.ofedj.abi.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class FormatTest {
  private static final String ODD = "a <&\"> é\033[2J";
  private static final Finding ERROR = finding(Rule.UNDERLINKED, Severity.ERROR, ODD, "x", "y");
  private static final Finding WARNING = finding(Rule.MISSING_SYMBOL, Severity.WARNING, "/b");
  private static final Waived WAIVED =
      new Waived(finding(Rule.HOST_LEAK, Severity.ERROR, "c"), "why");
  private static final Report REPORT =
      new Report(List.of("c", "/b", ODD), List.of(ERROR, WARNING), List.of(WAIVED));

  private static Finding finding(Rule rule, Severity severity, String file, String... symbols) {
    return new Finding(rule, severity, file, List.of(symbols), "what", List.of("proof"), "fix");
  }

  private static JsonObject parsed(Format format) {
    return JsonParser.parseString(REPORT.render(format)).getAsJsonObject();
  }

  @Test
  void textIsSortedAndCannotSteerATerminal() {
    assertThat(REPORT.render(Format.TEXT))
        .isEqualTo(
            """
            warning[missing-symbol]: /b: what
              proof
              help: fix

            error[underlinked]: a <&"> é\\u001b[2J: what
              proof
              help: fix

            3 files checked: 1 error, 1 warning, 1 waived
            """);
  }

  @Test
  void jsonHasThePromisedFields() {
    JsonObject json = parsed(Format.JSON);
    JsonObject error = json.getAsJsonArray("findings").get(1).getAsJsonObject();

    assertThat(json.get("schema").getAsInt()).isEqualTo(1);
    assertThat(json.get("files").getAsInt()).isEqualTo(3);
    assertThat(Stream.of("rule", "severity", "file", "message", "symbol", "help"))
        .map(key -> error.get(key).getAsString())
        .containsExactly("underlinked", "error", ODD, "what", "x", "fix");
    assertThat(json.get("waived").toString()).contains("\"reason\":\"why\"");
  }

  @Test
  void sarifHasValidUrisAndSuppressesWhatIsWaived() {
    JsonObject log = parsed(Format.SARIF);
    JsonArray results =
        log.getAsJsonArray("runs").get(0).getAsJsonObject().getAsJsonArray("results");

    assertThat(log.get("version").getAsString()).isEqualTo("2.1.0");
    assertThat(results.get(0).toString())
        .contains("\"level\":\"warning\"", "\"uri\":\"file:///b\"");
    assertThat(results.get(1).toString()).contains("a%20%3C%26%22%3E%20%C3%A9%1B%5B2J");
    assertThat(results.get(2).toString())
        .contains("\"suppressions\":[{\"kind\":\"external\",\"justification\":\"why\"}]");
  }

  @Test
  void junitIsWellFormedAndFailsOnlyForErrors() throws Exception {
    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(REPORT.render(Format.JUNIT).getBytes(UTF_8)));

    assertThat(
            XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                    "concat(//@tests, //@failures, count(//failure), //failure/../@name)", xml))
        .isEqualTo("311a <&\"> é\\u001b[2J");
  }
}
