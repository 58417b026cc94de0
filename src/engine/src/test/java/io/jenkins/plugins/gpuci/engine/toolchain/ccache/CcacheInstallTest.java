package io.jenkins.plugins.gpuci.engine.toolchain.ccache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CcacheInstallTest {
    private static final String ARCHIVE = "ccache-4.13.6-linux-x86_64-musl-static.tar.gz";

    @TempDir
    Path store;

    @AutoClose
    private final LoopbackMirror mirror = new LoopbackMirror();

    private Toolchain install(ToolchainSettings settings) throws Exception {
        return new Toolchains(Host.of(System.getenv()), store, settings, Progress.SILENT)
                .install(CcacheFamily.request(), Hold.NONE, Platform.LINUX_X86_64);
    }

    private ToolchainSettings mirrored(MirrorKind kind) throws GpuCiException {
        return ToolchainSettings.defaults().withMirror(kind, Mirror.of(mirror.url("")));
    }

    @Test
    void onlyThePinnedArchiveOrOneThatTheAdministratorPinsIsInstalled() throws Exception {
        byte[] archive = new Packed(ARCHIVE.replace(".tar.gz", "/"))
                .script("ccache", "echo a stand-in")
                .file("README.md", "")
                .as(ARCHIVE);
        mirror.put("v4.13.6/" + ARCHIVE, archive);
        assertThatThrownBy(() -> install(mirrored(Kind.CCACHE))).hasMessageContainingAll("checksum", "09e0547a0c3b");

        ToolchainSettings pinned = mirrored(Kind.CCACHE).withChecksums(Map.of(ARCHIVE, Packed.sha256(archive)));
        assertThat(Path.of(CcacheFamily.programIn(install(pinned).home()))).isExecutable();
        int requests = mirror.requests().size();
        install(pinned);
        assertThat(mirror.requests()).hasSize(requests);
    }

    @Test
    void aFailureIsNotTriedAgainAtOnce() throws Exception {
        for (int build = 0; build < 3; build++) {
            assertThatThrownBy(() -> install(mirrored(Kind.CCACHE)))
                    .hasMessageContainingAll("404", "a mirror of ccache");
        }
        assertThat(mirror.requests()).hasSize(1);
    }

    @Test
    void aSiteThatMirrorsOtherToolchainsCallsNoNewAddress() throws Exception {
        assertThat(new CcacheFamily().sources(mirrored(Kind.CUDA))).isEmpty();
        assertThat(new CcacheFamily().sources(ToolchainSettings.defaults())).containsExactly(Source.VENDOR);
    }

    @Test
    @Tag("toolchains")
    void condaForgeHasTheSameRelease() throws Exception {
        Toolchain ccache = install(ToolchainSettings.defaults().withSources(List.of(Source.CONDA_FORGE)));
        var version = List.of(CcacheFamily.programIn(ccache.home()), "--version");
        assertThat(new Command(version, Map.of(), Duration.ofMinutes(1)).run().output())
                .startsWith("ccache version 4.13.6");
    }
}
