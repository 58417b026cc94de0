package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A {@code Packages} file, or the packages that dpkg has installed. */
final class PackageIndex {
    private final Map<String, DebianPackage> byName = new HashMap<>();
    private final Map<String, DebianPackage> byProvided = new HashMap<>();

    /** @param external the requirements, each as its alternatives, that the index cannot meet */
    record Closure(List<DebianPackage> packages, Set<List<String>> external) {}

    PackageIndex(Stream<DebianPackage> packages) {
        packages.forEach(each -> {
            byName.put(each.name(), each);
            each.provides().forEach(name -> byProvided.putIfAbsent(name, each));
        });
    }

    /** Empty on a machine that has no dpkg. */
    static PackageIndex installedOn(Host host) throws IOException {
        Path status = host.path("/var/lib/dpkg/status");
        String text = Files.isReadable(status) ? Texts.in(status) : "";
        return new PackageIndex(
                stanzas(text).filter(each -> each.field("status").endsWith(" installed")));
    }

    static Stream<DebianPackage> stanzas(String text) {
        List<Map<String, String>> stanzas = new ArrayList<>(List.of(new HashMap<>()));
        String field = "";
        for (String line : text.lines().toList()) {
            Map<String, String> stanza = stanzas.get(stanzas.size() - 1);
            int colon = line.indexOf(':');
            if (line.isBlank()) {
                stanzas.add(new HashMap<>());
            } else if (Character.isWhitespace(line.charAt(0))) {
                if (!field.equals("description")) {
                    stanza.computeIfPresent(field, (name, start) -> (start + line).strip());
                }
            } else if (colon > 0) {
                field = line.substring(0, colon).toLowerCase(Locale.ROOT);
                stanza.put(field, line.substring(colon + 1).strip());
            }
        }
        return stanzas.stream().map(DebianPackage::new).filter(each -> !each.name()
                .isEmpty());
    }

    PackageIndex only(Predicate<DebianPackage> kept) {
        return new PackageIndex(byName.values().stream().filter(kept));
    }

    Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** The package of a name, or else one that provides it. */
    Optional<DebianPackage> find(String name) {
        return Optional.ofNullable(byName.getOrDefault(name, byProvided.get(name)));
    }

    /**
     * Some packages and all that they depend on, in order of name.
     *
     * @param companions names what else to take with a package, where this index has it
     */
    Closure closure(Collection<DebianPackage> roots, Function<DebianPackage, List<String>> companions) {
        Map<String, DebianPackage> chosen = new TreeMap<>();
        Set<List<String>> external = new LinkedHashSet<>();
        Deque<DebianPackage> queue = new ArrayDeque<>(roots);
        while (!queue.isEmpty()) {
            DebianPackage next = queue.remove();
            if (chosen.putIfAbsent(next.name(), next) == null) {
                companions.apply(next).forEach(name -> find(name).ifPresent(queue::add));
                for (List<String> alternatives : next.depends()) {
                    alternatives.stream()
                            .flatMap(name -> find(name).stream())
                            .findFirst()
                            .ifPresentOrElse(queue::add, () -> external.add(alternatives));
                }
            }
        }
        return new Closure(List.copyOf(chosen.values()), external);
    }
}
