package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmdAptTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @Test
    void unpacksTheClosureSoThatItWorksOutsideOpt() throws Exception {
        agent.amd.standIn("6.0.2");
        agent.variables.putAll(Map.of("ROCM_PATH", "/opt/rocm", "HIP_PLATFORM", "nvidia"));
        Toolchain rocm = agent.install("rocm@6.0.2", "hipblas, miopen");

        Path home = Path.of(rocm.home());
        assertThat(agent.sh("hipcc; \"$HIPCXX\"; echo $HIP_PLATFORM; echo $ROCM_PATH; echo $LIBRARY_PATH", rocm)
                        .lines())
                .containsExactly(
                        "HIP version: 6.0.2 focal", "HIP version: 6.0.2 focal", "amd", rocm.home(), home + "/lib");
        assertThat(Files.readSymbolicLink(home.resolve("llvm"))).hasToString("lib/llvm");
        assertThat(home.resolve("include/hip/hcc_detail/amd_hip_runtime.h")).exists();
        assertThat(home.resolve("include/hipblas/hipblas.h")).exists();
        assertThat(home.resolve("lib/libmiopen-hip.so")).exists();
        assertThat(home.resolve("lib/libhipfft.so")).doesNotExist();
        assertThat(rocm.environment().variables()).containsEntry("HIP_DEVICE_LIB_PATH", home + "/amdgcn/bitcode");
    }

    @ParameterizedTest
    @CsvSource({"2.31, focal", "2.36, jammy", "2.41, jammy"})
    void takesTheNewestUbuntuWhoseGlibcTheAgentHas(String glibc, String codename) throws Exception {
        agent.amd.standIn("6.1.0", "focal").standIn("6.1.0", "jammy");
        agent.program("getconf", "echo glibc " + glibc);
        assertThat(agent.plan(Agent.request("rocm@6.1.0")).archives())
                .allMatch(archive -> archive.url().contains("/rocm/6.1/pool/")
                        && archive.name().contains(codename));
    }

    @Test
    void aFloatingVersionSkipsReleasesThatTheAgentCannotRun() throws Exception {
        agent.amd.standIn("6.3.1", "focal").standIn("6.4.0", "jammy");
        agent.program("getconf", "echo glibc 2.31");
        assertThat(agent.plan(Agent.request("rocm@6")).version()).isEqualTo("6.3.1");
        agent.assertRefused("rocm@6.4", "need glibc 2.35", "has 2.31", "ROCm 7.10 or newer", "the system source");
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo glibc 2.28", "echo glibc 2.39", "exit 1"})
    void findsTheOldestReleasesUnderUbuntu(String getconf) throws Exception {
        agent.amd.standIn("5.0.2", "ubuntu");
        agent.program("getconf", getconf);
        assertThat(agent.sh("hipcc", agent.install("rocm@5.0.2"))).isEqualTo("HIP version: 5.0.2 ubuntu");
    }

    @Test
    void ubuntuIsNoWayAroundTheGlibcOfAReleaseThatHasCodenames() throws Exception {
        agent.amd.standIn("5.6.1", "focal").standIn("5.6.1", "ubuntu");
        agent.program("getconf", "echo glibc 2.28");
        agent.assertRefused("rocm@5.6.1", "need glibc 2.31", "has 2.28");
    }

    @Test
    void goesOnWhereAMirrorForbidsTheDistsThatItLacks() throws Exception {
        agent.amd.standIn("6.0.2", "focal");
        agent.program("getconf", "echo glibc 2.39");
        Stream.of("noble", "jammy", ".gz")
                .forEach(part -> agent.mirror.fail(part, 99, LoopbackMirror.Fault.status(403)));
        assertThat(agent.plan(Agent.request("rocm@6.0.2")).version()).isEqualTo("6.0.2");
        agent.assertRefused("rocm@6.0.9", "there is no ROCm 6.0.9", "HTTP 403 asks for credentials");
    }

    @Test
    void aFloatingVersionTakesAReleaseThatCanCompileForTheCards() throws Exception {
        agent.amd.standIn("6.0.2");
        agent.install("rocm@6");
        agent.assertRefused(Agent.forCards("rocm@6", "gfx1201"), "ROCm 6.0.2 cannot compile for architecture gfx1201");

        agent.amd.standIn("6.4.0", "focal").standIn("7.0.0", "focal");
        assertThat(agent.install(Agent.forCards("rocm@6", "gfx1201")).version()).isEqualTo("6.4.0");
        assertThat(agent.plan(Agent.forCards("rocm@latest", "gfx940")).version())
                .isEqualTo("6.4.0");
    }

    @Test
    void saysWhatIsMissing() throws Exception {
        agent.amd.standIn("6.0.2");
        agent.assertRefused("rocm@6.0.9", "there is no ROCm 6.0.9");
        agent.assertRefused(Agent.request("rocm@6.0.2", "cublas"), "no component 'cublas'");
        for (Platform arm : List.of(Platform.LINUX_SBSA, Platform.LINUX_AARCH64)) {
            assertThatThrownBy(() -> agent.toolchains().plan(Agent.request("rocm@6.0.2"), arm))
                    .hasMessageContaining("x86-64 only");
        }
    }

    @Test
    void refusesALoginPageInPlaceOfTheIndex() throws Exception {
        agent.mirror.fail("Packages", 99, LoopbackMirror.Fault.loginPage());
        agent.assertRefused("rocm@6.0.2", "Packages.gz is an HTML page");
    }

    @Test
    void readsACompressedIndex() throws Exception {
        agent.amd.standIn("6.0.2");
        String index = "rocm/6.0.2/dists/focal/main/binary-amd64/Packages";
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(agent.mirror.get(index));
        }
        agent.mirror.put(index + ".gz", packed.toByteArray());
        assertThat(agent.plan(Agent.request("rocm@6.0.2")).archives()).hasSize(8);
        assertThat(agent.drainRequests()).doesNotContain(index);
    }

    @Test
    void namesThePackagesThatTheHostLacks() throws Exception {
        agent.amd
                .standIn("6.0.2")
                .add("6.0.2", "focal", "rocm-core", "libnuma1, perl, libstdc++-7-dev|libstdc++-11-dev", deb -> {});
        agent.write(
                "var/lib/dpkg/status",
                Stream.of("libc6", "perl", "libstdc++-12-dev")
                        .map(name -> "Package: " + name + "\nStatus: install ok installed\n\n")
                        .collect(Collectors.joining(
                                "", "Package: libnuma1\nStatus: deinstall ok config-files\n\n", "")));
        agent.install("rocm@6.0.2");
        assertThat(agent.log).anyMatch(line -> line.contains("this machine lacks: libnuma1."));
    }

    @Test
    void namesTheLibrariesThatTheHostLacksUntilItHasThem() throws Exception {
        agent.sh("echo 'int f(){return 0;}' > f.c; mkdir host; cc -shared -o host/libabsent.so f.c;"
                + " cc -shared -o hip.so f.c -Wl,--no-as-needed -Lhost -labsent");
        byte[] library = Files.readAllBytes(agent.root.resolve("hip.so"));
        agent.amd
                .standIn("6.0.2")
                .add("6.0.2", "focal", "rocm-core", "", deb -> deb.file("lib/libhsa-runtime64.so", library));
        Toolchain rocm = agent.install("rocm@6.0.2");
        agent.log.clear();

        agent.toolchains().explain(rocm, List.of());
        assertThat(agent.log).singleElement().asString().contains("lacks: libabsent.so.");
        agent.variables.put("LD_LIBRARY_PATH", agent.root + "/host");
        agent.toolchains().explain(rocm, List.of());
        assertThat(agent.log).hasSize(1);
    }
}
