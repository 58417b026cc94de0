package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenCachesTest {
    @TempDir
    Path scratch;

    private CachedAgent withOwn(String version) throws IOException {
        return CachedAgent.at(scratch.resolve("store"))
                .with(new FakeGpuMachine(scratch.resolve("machine"))
                        .program("ccache", "#!/bin/sh\necho ccache version " + version)
                        .environment());
    }

    @ParameterizedTest
    @CsvSource({"3.7.7, false", "4.6.3, false", "unknown, false", "4.7.5, true", "4.14, true"})
    void anAgentsOwnCcacheServesOnlyIfItIsKnownToBeSound(String version, boolean used) throws Exception {
        OpenCaches.Opened opened = withOwn(version).open(scratch.resolve("workspace"));
        assertThat(opened.variables().get(CompilerLauncher.VARIABLE).isEmpty()).isEqualTo(!used);
        assertThat(opened.lack())
                .isEqualTo(
                        used
                                ? null
                                : "Building without a compiler cache, as there is no ccache 4.7 or newer here. None is wanted.");
    }

    @Test
    void kernelsGoToTheStoreWhereTritonsOldMonthsAreRemoved() throws Exception {
        CachedAgent agent = withOwn("4.14");
        Path old = Files.createDirectories(agent.store().resolve("build-caches/triton/2020-01/entry"));
        Map<String, String> variables = agent.open(scratch.resolve("workspace")).kernelVariables();
        Path current = Files.createDirectories(Path.of(variables.get("TRITON_CACHE_DIR")));
        agent.open(scratch.resolve("workspace"));

        assertThat(variables.values()).allMatch(folder -> folder.startsWith(agent.store() + "/build-caches/"));
        assertThat(old).doesNotExist();
        assertThat(current).exists();
        assertThat(agent.with(Map.of("TRITON_HOME", "/theirs"))
                        .open(scratch.resolve("workspace"))
                        .kernelVariables())
                .containsKey("CUDA_CACHE_PATH")
                .doesNotContainKey("TRITON_CACHE_DIR");
    }

    @Test
    void aStoreThatCannotBeWrittenIsLeftOut() throws Exception {
        Files.writeString(scratch.resolve("store"), "a file");
        OpenCaches.Opened opened = withOwn("4.14").open(scratch.resolve("workspace"));
        assertThat(opened.kernelVariables()).isEmpty();
        assertThat(opened.variables()).containsKey(OpenCaches.BLOCK).doesNotContainKey(CacheFolder.VARIABLE);
    }
}
