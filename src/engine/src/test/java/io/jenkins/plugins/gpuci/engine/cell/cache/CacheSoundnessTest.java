package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Walks a project through seeded edits, and compares each object from the cache with the one that compiling gives. */
@Tag("toolchains")
class CacheSoundnessTest {
    private static final long SEED = 21;

    /** Each changes the object. */
    private enum Edit {
        SOURCE,
        HOSTS_HEADER,
        SYSTEM_HEADER,
        NEARER_HEADER,
        OPTIONAL_HEADER,
        DEFINITION,
        OPTIMISATION,
        VARIABLE,
        WORKSPACE,
        TOOLCHAIN,
        DEVICES_HEADER
    }

    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    private static Map<String, String> toolchain(Source source, Kind kind, String version) throws Exception {
        var settings = ToolchainSettings.defaults().withSources(List.of(source));
        return new Toolchains(Host.of(System.getenv()), store, settings, Progress.SILENT)
                .install(ToolchainRequest.of(kind, version), Hold.NONE)
                .environment()
                .applyTo(Map.of("PATH", System.getenv("PATH")));
    }

    @ParameterizedTest
    @CsvSource({"true, -MD -MF out.d --threads 2", "false, ''"})
    void nvcc(boolean pinned, String flags) throws Exception {
        var older = toolchain(Source.CONDA_FORGE, Kind.CUDA, "12.1");
        var newer = toolchain(Source.CONDA_FORGE, Kind.CUDA, "13");
        walk(
                agent(pinned),
                "-x cu -arch=sm_80 " + flags,
                Map.of("NVCC_APPEND_FLAGS", "-DFROM_VARIABLE=2"),
                List.of("'" + older.get("CUDACXX") + "'", "'" + newer.get("CUDACXX") + "'"),
                EnumSet.allOf(Edit.class));
    }

    @Test
    void whatNvccsHostCodeEmbedsIsNeverAnEarlierBuilds() throws Exception {
        CachedAgent agent = agent(false).with(toolchain(Source.CONDA_FORGE, Kind.CUDA, "13"));
        Path workspace = Files.createDirectory(scratch.resolve("workspace"));
        Files.writeString(workspace.resolve("code.cu"), "asm(\".inc\" \"bin \\\"more\\\"\");\n");
        for (String text : List.of("first-payload", "second-payload")) {
            Files.writeString(workspace.resolve("more"), text);
            assertThat(agent.run(workspace, "ccache \"$CUDACXX\" -c code.cu; strings -a code.o")
                            .output())
                    .contains(text);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, -MD -MF out.d", "false, ''"})
    void hipcc(boolean pinned, String dependencies) throws Exception {
        walk(
                agent(pinned).with(toolchain(Source.DISTRO, Kind.ROCM, "5.2")),
                "-x hip --offload-arch=gfx90a " + dependencies,
                Map.of("HIPCC_COMPILE_FLAGS_APPEND", "-DFROM_VARIABLE=2"),
                List.of("hipcc", "hipcc -Xarch_device -fno-vectorize -mcode-object-version=3"),
                EnumSet.allOf(Edit.class));
    }

    @ParameterizedTest
    @CsvSource({"true, -g -MMD", "true, ''", "false, -g -MD"})
    void gcc(boolean pinned, String flags) throws Exception {
        Files.writeString(
                Files.createDirectories(scratch.resolve("path")).resolve("path.h"), "#define FROM_VARIABLE 2");
        walk(
                agent(pinned),
                "-x c++ " + flags,
                Map.of("CPATH", scratch.resolve("path").toString()),
                List.of("g++", "g++ -fstack-protector-all"),
                EnumSet.complementOf(EnumSet.of(Edit.DEVICES_HEADER)));
    }

    private CachedAgent agent(boolean pinned) throws Exception {
        CachedAgent agent = CachedAgent.at(scratch.resolve("store"));
        return pinned ? agent.withPinnedRelease() : agent;
    }

    /** Makes every edit once, and after some of them goes back to a state that it has been in. */
    private void walk(
            CachedAgent agent, String flags, Map<String, String> variable, List<String> compilers, Set<Edit> possible)
            throws Exception {
        Random random = new Random(SEED + flags.hashCode());
        List<Edit> edits = new ArrayList<>(possible);
        Collections.shuffle(edits, random);
        List<Set<Edit>> states = new ArrayList<>(List.of(Set.of()));
        for (int made = 1; made <= edits.size(); made++) {
            states.add(Set.copyOf(edits.subList(0, made)));
            if (random.nextBoolean()) {
                states.add(states.get(random.nextInt(states.size())));
            }
        }

        Map<Set<Edit>, String> compiled = new HashMap<>();
        for (Set<Edit> state : states) {
            Path workspace = write(state);
            // The compiler always has the same name and the same bytes.
            Files.writeString(scratch.resolve("compiler"), "#!/bin/sh\n. '" + scratch + "/behind'\n");
            Files.writeString(
                    scratch.resolve("behind"),
                    "exec " + compilers.get(state.contains(Edit.TOOLCHAIN) ? 1 : 0) + " \"$@\"");
            assertThat(scratch.resolve("compiler").toFile().setExecutable(true)).isTrue();
            CachedAgent here = state.contains(Edit.VARIABLE) ? agent.with(variable) : agent;
            String command = "../compiler %s -O%d -DFLAG=%d -Inear -Ifar -isystem system -c \"$PWD/code.cu\" -o out.o"
                    .formatted(flags, state.contains(Edit.OPTIMISATION) ? 2 : 0, number(state, Edit.DEFINITION));

            boolean seen = compiled.containsKey(state);
            if (!seen) {
                here.runPlainly(workspace, command);
                String object = takeObject(workspace);
                assertThat(compiled).as("%s gives an object of its own", state).doesNotContainValue(object);
                compiled.put(state, object);
            }
            List<String> log = here.run(workspace, "ccache " + command).log();
            assertThat(takeObject(workspace)).as("the object of %s", state).isEqualTo(compiled.get(state));
            assertThat(log)
                    .as("%s", state)
                    .containsExactly(seen ? "Compiler cache: 1 hit, 0 misses." : "Compiler cache: 0 hits, 1 miss.");
        }
        assertThat(states).hasSizeGreaterThan(compiled.size());
    }

    private static int number(Set<Edit> state, Edit edit) {
        return state.contains(edit) ? 2 : 1;
    }

    private Path write(Set<Edit> state) throws IOException {
        Path workspace = scratch.resolve("workspace" + number(state, Edit.WORKSPACE));
        Map<String, String> files = new HashMap<>(Map.of(
                "code.cu",
                """
                #ifdef __HIP__
                #include <hip/hip_runtime.h>
                #endif
                #include "found.h"
                #include <system.h>
                #if __has_include(<path.h>)
                #include <path.h>
                #elif !defined(FROM_VARIABLE)
                #define FROM_VARIABLE 1
                #endif
                #if __has_include("optional.h")
                int optional = 1;
                #endif
                #if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
                #include "device.h"
                #else
                #include "host.h"
                #endif
                #if defined(__CUDACC__) || defined(__HIP__)
                __global__ void kernel(int *out) { *out = PASS; }
                #endif
                const char *file = __FILE__;
                int numbers[] = {%d, PASS, FOUND, SYSTEM, FLAG, FROM_VARIABLE};
                int twice(int number) { int sum = number; return sum + number; }
                """
                        .formatted(number(state, Edit.SOURCE)),
                "host.h",
                "#define PASS " + number(state, Edit.HOSTS_HEADER),
                "device.h",
                "#define PASS " + number(state, Edit.DEVICES_HEADER),
                "system/system.h",
                "#define SYSTEM " + number(state, Edit.SYSTEM_HEADER),
                "far/found.h",
                "#define FOUND 1",
                state.contains(Edit.NEARER_HEADER) ? "near/found.h" : "near/other.h",
                "#define FOUND 2"));
        if (state.contains(Edit.OPTIONAL_HEADER)) {
            files.put("optional.h", "");
        }
        Folders.delete(workspace);
        for (var file : files.entrySet()) {
            Path path = workspace.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue() + "\n");
            // As if nothing had been touched, and long ago.
            Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000_000_000L));
        }
        return workspace;
    }

    /** nvcc names a temporary file after its process, and that name gets into the object. */
    private static String takeObject(Path workspace) throws IOException {
        String bytes = Files.readString(workspace.resolve("out.o"), StandardCharsets.ISO_8859_1);
        Files.delete(workspace.resolve("out.o"));
        return Sha256.of(bytes.replaceAll("tmpxft_[0-9a-f]{8}", "tmpxft"));
    }
}
