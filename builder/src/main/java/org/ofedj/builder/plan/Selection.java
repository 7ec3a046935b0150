package org.ofedj.builder.plan;

import java.util.List;
import java.util.Optional;
import org.ofedj.builder.manifest.Profile;

/** What the user asked for: a profile, components by name, or both, less some others. */
public record Selection(Optional<Profile> profile, List<String> names, List<String> without) {}
