package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a build finds in a ROCm that no package manager installed. */
class UnpackedRocmTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @ParameterizedTest
    @ValueSource(strings = {"5.0.2", "5.6.1", "6.0.2"})
    void hasThePathsThatInstallScriptsMake(String release) throws Exception {
        agent.amd.standIn(release);
        Toolchain rocm = agent.install("rocm@" + release);
        assertThat(agent.sh("hipcc; amdclang++; amdclang; amdflang; amdlld", rocm)
                        .lines())
                .hasSize(5)
                .allMatch(line -> line.startsWith("HIP version: " + release));
        assertThat(List.of(
                        "bin/offload-arch",
                        "include/hip/hcc_detail/amd_hip_runtime.h",
                        "hsa/include/hsa/hsa.h",
                        "lib/.hipInfo",
                        "lib/libamdhip64.so",
                        "lib/cmake/hip/hip-config.cmake",
                        "hip/lib/cmake/hip/hip-targets.cmake"))
                .allSatisfy(path -> assertThat(Path.of(rocm.home(), path)).exists());
        assertThat(Path.of(rocm.home(), "bin/clang")).doesNotExist();
    }

    @Test
    void beatsTheRocmThatAProjectAppendsToItsPrefixPath() throws Exception {
        agent.amd.standIn("6.0.2").add("6.0.2", "focal", "hip-runtime-amd", "", deb -> deb.file(
                        "lib/cmake/hip/hip-config.cmake", "find_package(amd_comgr)")
                .file("lib/cmake/amd_comgr/amd_comgr-config.cmake", "message(\"The requested one\")"));
        agent.write("opt/rocm/lib/cmake/hip/hip-config.cmake", "message(\"Another one\")");
        agent.write("opt/rocm/lib/cmake/amd_comgr/amd_comgr-config.cmake", "message(\"Another one\")");
        agent.write(
                "project/CMakeLists.txt",
                """
                cmake_minimum_required(VERSION 3.22)
                project(appends NONE)
                list(APPEND CMAKE_PREFIX_PATH ${CMAKE_SOURCE_DIR}/../opt/rocm)
                find_package(hip REQUIRED)
                """);
        assertThat(agent.sh("cmake -S project -B build 2>&1", agent.install("rocm@6.0.2")))
                .contains("The requested one")
                .doesNotContain("Another one");
    }

    @ParameterizedTest
    @CsvSource({"5.0.2, 9 12, true", "5.2.3, 13.2.1 v1, true", "5.0.2, 9 11, false", "5.3.0, 12, false"})
    void warnsOfCppHeadersThatItCannotCompile(String release, String headers, boolean warns) throws Exception {
        agent.amd.standIn(release);
        for (String gcc : headers.split(" ")) {
            agent.write("usr/include/c++/" + gcc + "/memory", "");
        }
        agent.toolchains().explain(agent.install("rocm@" + release), List.of());
        assertThat(agent.log)
                .filteredOn(line -> line.matches("WARNING: .*__noinline__. Ask for ROCm 5.3 or newer.*"))
                .hasSize(warns ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "6.2.2, rocsolver, '', rocsolver6.2.2_3.26.0.60202-116~20.04_amd64.deb",
        "7.11.0, '', gfx1100, therock-dist-linux-gfx110X-all-7.11.0.tar.gz",
        "7.12.0, '', gfx90a, therock-dist-linux-gfx90a-7.12.0.tar.gz",
        "7.14.0, '', gfx1030, therock-dist-linux-multiarch-7.14.0.tar.gz",
    })
    void oneThatTheFirstReleaseStoredIsUsedWithNoRequest(String release, String component, String card, String archive)
            throws Exception {
        agent.store = agent.root.resolve("store");
        Path receipt = agent.write(
                "store/toolchains/rocm-" + release + "-0123456789/.gpu-ci.json",
                """
                {"format":1,"kind":"ROCM","version":"%s","source":"VENDOR","platform":"LINUX_X86_64","components":["%s"],
                 "archives":[{"name":"%s","url":"http://127.0.0.1/gone","size":1,"sha256":"%s"}],
                 "uses":[],"bytes":1,"ownBytes":1}"""
                        .formatted(release, component, archive, "0".repeat(64)));
        Files.writeString(receipt.resolveSibling("its-one-byte"), "x");
        Toolchain rocm = agent.install(ToolchainRequest.parse("rocm@" + release, List.of(component), List.of(card)));
        assertThat(rocm.home()).isEqualTo(receipt.getParent().toString());
        assertThat(agent.drainRequests()).isEmpty();
    }
}
