package org.ofedj.smoke.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EndpointTest {
  @Test
  void railsKeepFabricsApartAndMatchPortsByPosition() {
    List<Endpoint> ports =
        Stream.of(
                "a ib0 infiniband",
                "a en0 roce",
                "a ib1 infiniband",
                "b en0 roce",
                "b ib5 infiniband")
            .map(text -> text.split(" "))
            .map(words -> Ports.endpoint(words[0], words[1], words[2], "active"))
            .toList();

    assertThat(Endpoint.rails(ports))
        .hasToString("[[a:ib0/1, b:ib5/1], [a:en0/1, b:en0/1], [a:ib1/1]]");
  }
}
