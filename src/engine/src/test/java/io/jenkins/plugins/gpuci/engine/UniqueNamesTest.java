package io.jenkins.plugins.gpuci.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Reads the sources, since no module has all three on its class path. */
class UniqueNamesTest {
    private static final Pattern DECLARATION =
            Pattern.compile("(?m)^ *(?:[a-z-]+ )*(?:class|record|enum|@?interface) ([A-Z]\\w*)");

    private static final Set<String> JENKINS_CONVENTIONS = Set.of("DescriptorImpl", "Execution");

    @Test
    void aSearchFindsEachTypeOnce() throws Exception {
        Map<String, List<Path>> filesByType = new TreeMap<>();
        for (String module : List.of("engine", "plugin", "cli")) {
            Path sources = Checkout.root().resolve("src/" + module + "/src/main/java");
            try (var files = Files.find(sources, Integer.MAX_VALUE, (file, kind) -> kind.isRegularFile())) {
                for (Path file : files.toList()) {
                    DECLARATION.matcher(Files.readString(file)).results().forEach(type -> filesByType
                            .computeIfAbsent(type.group(1), name -> new ArrayList<>())
                            .add(sources.relativize(file)));
                }
            }
        }
        assertThat(filesByType).containsKeys("Scheduler", "Leases", "GpuCi");
        filesByType.keySet().removeAll(JENKINS_CONVENTIONS);
        filesByType.values().removeIf(files -> files.size() == 1);
        assertThat(filesByType).as("names that several types have").isEmpty();
    }
}
