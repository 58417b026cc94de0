package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the list of variables against the names that the product's source has. */
class VariableReferenceTest {
    private static final Pattern NAME = Pattern.compile("GPU_CI_[A-Z][A-Z_]*");

    private static final List<String> SOURCES =
            List.of("src/engine/src/main", "src/cli/src/main", "src/plugin/src/main", "vars", "src/gpuci", "resources");

    /** One part of gpu-ci passes these to another. */
    private static final List<String> INTERNAL = names(
            """
            GPU_CI_ALLOW_FAILURE GPU_CI_CELL GPU_CI_CELL_ENVIRONMENT GPU_CI_DEFAULT_JOBS
            GPU_CI_ARGUMENTS GPU_CI_BATCH_LINE GPU_CI_PROGRAM GPU_CI_SSH_SITE GPU_CI_TASK_MASKS GPU_CI_TMATE_RELAY
            GPU_CI_CACHES GPU_CI_CACHES_READ_ONLY GPU_CI_CACHE_BLOCK GPU_CI_CCACHE GPU_CI_CCACHE_HOME
            GPU_CI_COMPILE_OPTIONS_ADDED GPU_CI_PROJECT_INCLUDE_BEFORE GPU_CI_CTEST_CONFIGURATION GPU_CI_CTEST_PATH
            GPU_CI_CLANG_HOME GPU_CI_GCC_HOME GPU_CI_HIP_HOST_FLAGS GPU_CI_HOST_CXX GPU_CI_UNASKED_CXX
            """);

    private static List<String> names(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).toList();
    }

    private static Set<String> inTheSource() throws IOException {
        Set<String> found = new TreeSet<>();
        Kind.SDKS.forEach(kind -> found.add(kind.versionVariable()));
        for (String folder : SOURCES) {
            try (Stream<Path> files = Files.walk(Checkout.root().resolve(folder))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    found.addAll(names(Files.readString(file, StandardCharsets.ISO_8859_1)));
                }
            }
        }
        return found;
    }

    @Test
    void everyVariableIsEitherListedOrInternal() throws IOException {
        Set<String> known =
                new TreeSet<>(names(Files.readString(Checkout.root().resolve("docs/reference/variables.md"))));
        assertThat(known).doesNotContainAnyElementsOf(INTERNAL);
        known.addAll(INTERNAL);
        assertThat(known).hasSameElementsAs(inTheSource());
    }
}
