package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmdTarballsTest {
    @RegisterExtension
    final Agent agent = new Agent();

    private void publish(String os, String family, String release) {
        String name = "therock-dist-" + os + "-" + family + "-" + release + ".tar.gz";
        agent.mirror.put(
                "rocm/" + name,
                new Packed("./")
                        .script("bin/hipcc", "echo " + family)
                        .script("lib/llvm/bin/clang++", "echo clang")
                        .file("include/hipblas/hipblas.h", "")
                        .as(name));
    }

    @Test
    void takesTheTarballOfTheCardsFamilyOrElseTheOneForAll() throws Exception {
        agent.amd.standIn("7.2.4");
        Stream.of("gfx94X-dcgpu", "multiarch").forEach(family -> publish("linux", family, "10.1.0"));

        assertThat(agent.sh("hipcc; \"$HIPCXX\"", agent.install(Agent.forCards("rocm@latest", "gfx942:xnack+"))))
                .isEqualTo("gfx94X-dcgpu\nclang");
        assertThat(agent.sh("hipcc", agent.install(Agent.forCards("rocm@10.1.0", "gfx1100"))))
                .isEqualTo("multiarch");
        assertThat(agent.install("rocm@7").version()).isEqualTo("7.2.4");
    }

    /** Plans as if against AMD's servers, which have one file and forbid all others. Nothing leaves the process. */
    private Toolchain planWithOnly(String file, ToolchainRequest request) throws Exception {
        Transport amd = (url, range) ->
                new Transport.Response(url.endsWith(file) ? 200 : 403, Map.of(), InputStream.nullInputStream());
        return new Toolchains(agent.host(), agent.store, ToolchainSettings.defaults(), agent.log::add, amd)
                .plan(request, Platform.LINUX_X86_64);
    }

    @ParameterizedTest
    @CsvSource({
        "7.10.0, gfx90a, tarball, gfx90X-dcgpu",
        "7.10.0, gfx1100, tarball, gfx110X-dgpu",
        "7.11.0, gfx908 gfx90a, tarball, gfx90X-dcgpu",
        "7.11.0, gfx1030, tarball, gfx103X-dgpu",
        "7.12.0, gfx90a, tarball, gfx90a",
        "7.13.0, gfx1151, tarball, gfx1151",
        "7.13.0, gfx1010, tarball, gfx101X-dgpu",
        "7.13.0, gfx942 gfx1201, tarball-multi-arch, multiarch",
        "7.14.1, gfx1030 gfx1036, tarball-multi-arch, gfx103X-all",
        "7.14.1, gfx12-generic, tarball-multi-arch, gfx120X-all",
        "7.14.1, gfx906, tarball-multi-arch, multiarch",
        "10.0.0, gfx1250, core/tarball, gfx125X-dcgpu",
    })
    void findsEachReleasesNameForACard(String release, String cards, String folder, String family) throws Exception {
        String file = "/rocm/" + folder + "/therock-dist-linux-" + family + "-" + release + ".tar.gz";
        assertThat(planWithOnly(file, Agent.forCards("rocm@" + release, cards)).archives())
                .singleElement()
                .matches(archive -> archive.url().endsWith(file));
    }

    @Test
    void aMissingTarballIsNotBlamedOnCredentials() {
        assertThatThrownBy(() -> planWithOnly("gfx103X-dgpu-7.11.0.tar.gz", Agent.forCards("rocm@7.11.0", "gfx1036")))
                .hasMessageContaining("there is no tarball of ROCm 7.11.0 for gfx103X-all or multiarch")
                .hasMessageNotContaining("credentials");
    }

    @Test
    void hasEveryLibraryAlready() throws Exception {
        publish("linux", "multiarch", "7.13.0");
        Path home = agent.home("rocm@7.13.0");
        agent.drainRequests();
        assertThat(agent.home("rocm@7.13.0", "hipblas")).isEqualTo(home);
        assertThat(agent.home("rocm@7.13.0", "rocm-hip-sdk", "comgr", "amdrocm-blas"))
                .isEqualTo(home);
        assertThat(agent.drainRequests()).isEmpty();
        agent.assertRefused(Agent.request("rocm@7.13.0", "rccl"), "no component 'rccl'");
    }

    @Test
    void anUnknownComponentIsRefusedBeforeAnyDownload() throws Exception {
        publish("linux", "multiarch", "7.13.0");
        agent.assertRefused(Agent.request("rocm@7", "hipblass"), "no component 'hipblass'");
        assertThat(agent.drainRequests()).noneMatch(path -> path.endsWith(".tar.gz"));
        assertThat(agent.install("rocm@7", "rocm-hip-sdk").version()).isEqualTo("7.13.0");
    }

    @Test
    void asksForArchitecturesWhereThereIsNoTarballForAll() throws Exception {
        publish("linux", "gfx1151", "7.10.0");
        agent.assertRefused("rocm@7.10", "name the architectures");
    }

    @Test
    void needsNoInstallerOnWindows() throws Exception {
        publish("windows", "multiarch", "7.13.0");
        publish("linux", "multiarch", "7.14.0");
        agent.os = Os.WINDOWS;
        assertThat(agent.install("rocm@7").environment().variables().get("HIPCXX"))
                .endsWith("\\lib\\llvm\\bin\\clang++.exe");
    }

    @Test
    void showsTheHashAndHonoursAPin() throws Exception {
        publish("linux", "multiarch", "7.13.0");
        String name = "therock-dist-linux-multiarch-7.13.0.tar.gz";
        String sha256 = Packed.sha256(agent.mirror.get("rocm/" + name));
        assertThat(agent.install("rocm@7.13.0").archives())
                .extracting(Archive::sha256)
                .containsExactly(sha256);
        assertThat(agent.log).anyMatch(line -> line.contains(name) && line.endsWith(sha256));

        agent.settings = agent.settings.withChecksums(Map.of(name, "0".repeat(64)));
        agent.assertRefused("rocm@7.13.0", "Wrong checksum", sha256);
        agent.settings = agent.settings.withChecksums(Map.of(name, "../abc"));
        agent.assertRefused("rocm@7.13.0", "is not a SHA-256");
        agent.settings = agent.settings.withChecksums(Map.of(name, " " + sha256.toUpperCase(Locale.ROOT)));
        assertThat(agent.install("rocm@7.13.0").version()).isEqualTo("7.13.0");
    }
}
