package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the transcripts, which the other tests hold the ports to, against the original workflows where those are at hand. */
class OriginalsTest {
    /** How the transcripts write the originals' variables and install paths. */
    static final Map<String, String> RENAMED = Map.of(
            "${ROCM_PATH}", "$ROCM_PATH",
            "/opt/rocm/", "$ROCM_PATH/",
            "${QUDA_GPU_ARCH}", "gfx90a",
            "${INSTALLROOT}", "$WORKSPACE/install-ci",
            "`pwd`/../..", "$WORKSPACE",
            "${{ matrix.config.mixed }}", "ON",
            "${{ matrix.cmake-build-type }}", "Release",
            "/usr/local/lib/libOpenCL.so", "$OpenCL_ROOT/lib/libOpenCL.so",
            "C:/Program Files/OpenCL-ICD-Loader/lib/OpenCL.lib", "$OpenCL_ROOT/lib/libOpenCL.so",
            "${{ github.workspace }}/OpenCL-Headers/install/include/", "$OpenCL_ROOT/include");

    static String original(Port port) throws IOException {
        Path file = Checkout.corpus().resolveSibling("workflows/" + port.id() + ".txt");
        assumeTrue(Files.exists(file));
        return Files.readString(file);
    }

    static Set<String> definitions(String text) {
        return Pattern.compile("-D\\S+=\\S+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(definition -> !definition.endsWith("/gpu-ci/compile-options.cmake"))
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @CsvSource({
        "QUDA, ''",
        "HAMR, -DCMAKE_HIP_ARCHITECTURES=gfx90a -DGPU_TARGETS=gfx90a",
        "CLIC, -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++",
        "GINKGO, -DCMAKE_BUILD_TYPE=Release -DGINKGO_WITH_CCACHE=OFF",
    })
    void passesEveryDefinitionAndAddsOnlyTheDocumentedOnes(Port port, String added) throws IOException {
        String original = original(port).replace("\"", "");
        for (var renamed : RENAMED.entrySet()) {
            original = original.replace(renamed.getKey(), renamed.getValue());
        }
        assertThat(definitions(String.join("\n", port.transcript("linux"))))
                .containsExactlyInAnyOrderElementsOf(definitions(original + " " + added));
    }

    @ParameterizedTest
    @EnumSource
    void isShorterThanTheOriginal(Port port) throws IOException {
        List<String> lines =
                original(port).lines().filter(line -> line.startsWith("|")).toList();
        assertThat(Files.readAllLines(port.jenkinsfile())).hasSizeLessThan(lines.size());
    }
}
