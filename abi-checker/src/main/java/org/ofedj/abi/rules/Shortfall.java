package org.ofedj.abi.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ofedj.abi.elf.Target;
import org.ofedj.abi.input.Binary;
import org.ofedj.abi.input.Installation;
import org.ofedj.abi.loader.LinkMap;
import org.ofedj.abi.report.Finding;
import org.ofedj.abi.report.Rule;
import org.ofedj.abi.report.Severity;
import org.ofedj.abi.survey.Scene;
import org.ofedj.abi.survey.Survey;

/**
 * A library that a file needs and the loader would not get, with what the set has of that name.
 *
 * @param scene the first in which the search fails
 */
record Shortfall(Scene scene, LinkMap.Request request, List<Installation.Copy> shipped) {
  /** The three rules among which shortfalls are divided. */
  enum Cause {
    ABSENT,
    CLASS,
    MACHINE
  }

  static List<Shortfall> in(Survey survey) {
    Map<List<Object>, Shortfall> found = new LinkedHashMap<>();
    for (Scene scene : survey.wholeScenes()) {
      for (LinkMap.Request request : scene.map().failures()) {
        found.putIfAbsent(
            List.of(request.requester().binary(), request.name()),
            new Shortfall(scene, request, survey.set().membersCalled(request.name())));
      }
    }
    return List.copyOf(found.values());
  }

  Binary user() {
    return request.requester().binary();
  }

  Target target() {
    return user().elf().target();
  }

  /** A copy in the set that would do, if only a search path led to it. */
  Optional<Installation.Copy> outOfReach() {
    return shipped.stream()
        .filter(copy -> copy.binary().elf().target().equals(target()))
        .findFirst();
  }

  /** The files of that name that are for another target, whether on the search path or not. */
  List<Binary> misfits() {
    return Stream.concat(
            shipped.stream().map(Installation.Copy::binary), request.outcome().misfits().stream())
        .distinct()
        .toList();
  }

  Cause cause() {
    if (outOfReach().isPresent()
        || request.outcome().obstacle().isPresent()
        || misfits().isEmpty()) {
      return Cause.ABSENT;
    }
    return misfits().get(0).elf().target().bits() == target().bits() ? Cause.MACHINE : Cause.CLASS;
  }

  /** The finding that the library exists only for another target. */
  Finding misfit(Rule rule, String help) {
    List<String> evidence =
        Wording.abridged(
            misfits().stream().map(file -> file + " is " + file.elf().target()).toList());
    String message =
        "it is %s, but the only %s is %s"
            .formatted(target(), request.name(), misfits().get(0).elf().target());
    return finding(rule, message, evidence, help);
  }

  Finding finding(Rule rule, String message, List<String> evidence, String help) {
    List<String> lines = new ArrayList<>(evidence);
    lines.addAll(Wording.setting(scene, user()));
    return new Finding(rule, Severity.ERROR, user().name(), List.of(), message, lines, help);
  }
}
