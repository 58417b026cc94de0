package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmdPackagesTest {
    static final List<String> LIBRARIES = List.of(
            "hipblas hipblaslt hipcub hipfft hiprand miopen rocblas rocprim rocrand rocsolver rocsparse".split(" "));

    @RegisterExtension
    final Agent agent = new Agent();

    void serveTheRealIndex(String release) throws Exception {
        Path index = Checkout.corpus().resolve("rocm-apt/Packages-" + release + "-focal");
        assumeTrue(Files.exists(index), "no corpus");
        agent.mirror.put("rocm/" + release + "/dists/focal/main/binary-amd64/Packages", Files.readAllBytes(index));
    }

    List<String> planned(String release, String... components) throws Exception {
        return agent.plan(Agent.request("rocm@" + release, components)).archives().stream()
                .map(archive -> archive.name().split(release + "_")[0])
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5.6.1", "6.0.2"})
    void eachLibraryCompilesByItself(String release) throws Exception {
        agent.amd.standIn(release);
        for (String library : LIBRARIES) {
            agent.store = agent.root.resolve(library);
            Path header = agent.home("rocm@" + release, library).resolve("include/%1$s/%1$s.h".formatted(library));
            assertThat(agent.sh("cc -M -I '" + header.getParent().getParent() + "' '" + header + "'"))
                    .contains(header.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hiprand", "hiprand-dev"})
    void hiprandIsInsideRocrandBeforeSix(String component) throws Exception {
        agent.amd.standIn("5.6.1");
        assertThat(planned("5.6.1", component))
                .contains("rocrand", "rocrand-dev")
                .doesNotContain("hiprand");
    }

    @Test
    void aLibraryThatTheReleaseLacksIsNamed() throws Exception {
        agent.amd.standIn("5.0.2");
        agent.assertRefused(Agent.request("rocm@5.0.2", "hipblaslt"), "ROCm 5.0.2 has no component 'hipblaslt'");
    }

    @ParameterizedTest
    @CsvSource({
        "6.2.2, rocsolver, rocblas-dev",
        "6.3.1, rocsolver, rocblas-dev",
        "6.2.2, hiprand, rocrand rocrand-dev",
        "6.3.1, hiprand-dev, rocrand rocrand-dev",
        "6.3.1, rocm-hip-libraries, hiprand-dev rocfft-dev",
        "6.2.2, hipblaslt, hipblas-dev",
        "6.3.1, hipsolver, rocblas-dev rocsolver-dev",
    })
    void theRealIndexesGiveTheHeadersBelowALibrary(String release, String component, String below) throws Exception {
        serveTheRealIndex(release);
        assertThat(planned(release, component)).contains(below.split(" "));
    }

    @Test
    void whatElseIsRecommendedIsLeftOut() throws Exception {
        serveTheRealIndex("6.3.1");
        assertThat(planned("6.3.1", "rocsolver")).doesNotContain("rocsparse");
    }

    @Test
    void theStandInsBringNothingThatTheRealIndexWouldNot() throws Exception {
        for (String library : LIBRARIES) {
            agent.amd.standIn("6.2.2", "focal");
            List<String> standIns = planned("6.2.2", library);
            serveTheRealIndex("6.2.2");
            assertThat(planned("6.2.2", library)).as(library).containsAll(standIns);
        }
    }
}
