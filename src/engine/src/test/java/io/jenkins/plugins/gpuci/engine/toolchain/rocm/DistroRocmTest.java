package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The real apt-get and CMake, with small packages that name /usr in the ways that Debian's do. */
@Tag("toolchains")
class DistroRocmTest {
    private static final String LIBRARIES =
            "lib/" + (System.getProperty("os.arch").equals("aarch64") ? "aarch64" : "x86_64") + "-linux-gnu";

    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void publishThePackages() throws Exception {
        Packed compiler = new Packed("./usr/")
                .script("bin/hipcc", "\"$HIP_CLANG_PATH/clang++-17\"")
                .script("lib/llvm-17/bin/clang", "echo clang 17")
                .symbolicLink("lib/llvm-17/bin/clang++", "clang")
                .symbolicLink("bin/clang++-17", "../lib/llvm-17/bin/clang++")
                .file("share/misc/magic.mgc", "the types of files");
        Packed runtime = new Packed("./usr/")
                .file(LIBRARIES + "/rocblas/2.47.0/library/kernels", "for gfx90a")
                .file(LIBRARIES + "/cmake/hip/hip-targets.cmake", "set(_IMPORT_PREFIX \"/usr\")")
                .file(
                        LIBRARIES + "/cmake/hip/hip-config.cmake",
                        """
                        include("${CMAKE_CURRENT_LIST_DIR}/hip-targets.cmake")
                        set(HIP_CLANG_ROOT /usr)
                        set(AMD_DEVICE_LIBS_PREFIX "/usr/lib/llvm-17")
                        set(ELSEWHERE /usrlocal)
                        """);
        agent.mirror.put("debian/Packages", publish("hipcc", compiler) + publish("libamdhip64-dev", runtime));
        agent.write("apt/sources.list", "deb [trusted=yes] " + agent.mirror.url("debian") + " /\n");
        String settings = "Dir::Etc \"" + agent.root.resolve("apt") + "\"; Dir::State::status \"/dev/null\";\n";
        agent.variables.put("APT_CONFIG", agent.write("apt.conf", settings).toString());
        agent.variables.put("STORE", agent.store.toString());
        agent.settings = agent.settings.withSources(List.of(Source.DISTRO));
    }

    private String publish(String name, Packed contents) {
        byte[] bytes = contents.as("deb");
        agent.mirror.put("debian/" + name + ".deb", bytes);
        return "Package: %s\nVersion: 5.7.1-6\nArchitecture: all\nFilename: %1$s.deb\nSize: %d\nSHA256: %s\n\n"
                .formatted(name, bytes.length, Packed.sha256(bytes));
    }

    @Test
    void cmakeIsLedToTheToolchainWhereverItStands() throws Exception {
        Toolchain rocm = agent.install("rocm@5.7");
        agent.write(
                "find.cmake",
                """
                cmake_minimum_required(VERSION 3.21)
                find_package(hip REQUIRED)
                message("${_IMPORT_PREFIX}\\n${HIP_CLANG_ROOT}\\n${AMD_DEVICE_LIBS_PREFIX}\\n${ELSEWHERE}")
                """);

        assertThat(agent.sh("cmake -P find.cmake", rocm).lines())
                .containsExactly(rocm.home(), rocm.home(), rocm.home() + "/lib/llvm-17", "/usrlocal");
        assertThat(agent.sh("cp -a \"$ROCM_PATH\" moved; cmake -Dhip_DIR=$PWD/moved/lib/cmake/hip -P find.cmake", rocm))
                .startsWith(agent.root + "/moved\n");
    }

    @Test
    void programsAndLibrariesFindWhatTheyWouldInUsr() throws Exception {
        Toolchain rocm = agent.install("rocm@5.7");

        assertThat(agent.sh("hipcc", rocm)).isEqualTo("clang 17");
        assertThat(agent.sh("cat \"$MAGIC\"", rocm)).isEqualTo("the types of files");
        assertThat(Path.of(rocm.home(), "lib/rocblas/2.47.0/library/kernels")).hasContent("for gfx90a");
    }

    @Test
    void aToolchainOfTheFirstRevisionIsMadeAgainFromItsArchives() throws Exception {
        Path earlier = installAsTheFirstRevision();

        Path home = agent.home("rocm@5.7.1");
        assertThat(Folders.list(agent.store.resolve("toolchains"))).containsExactlyInAnyOrder(earlier, home);
        assertThat(agent.drainRequests()).noneMatch(path -> path.endsWith(".deb"));
        assertThat(agent.home("rocm@5.7.1")).isEqualTo(home);
        assertThat(agent.drainRequests()).isEmpty();
    }

    @Test
    void itServesWhileAptCannotAndAptIsNotAskedByEveryBuild() throws Exception {
        Path earlier = installAsTheFirstRevision();
        agent.mirror.put("debian/Packages", "");

        assertThat(agent.home("rocm@5.7.1")).isEqualTo(earlier);
        assertThat(agent.drainRequests()).isNotEmpty();
        assertThat(agent.home("rocm@5.7.1")).isEqualTo(earlier);
        assertThat(agent.drainRequests()).isEmpty();
    }

    /** Such a one has no revision in its name, and the store remembers it as the answer for good. */
    private Path installAsTheFirstRevision() throws Exception {
        String home = agent.install("rocm@5.7.1").home();
        agent.variables.put("TOOLCHAIN", home);
        agent.sh("mv \"$TOOLCHAIN\" \"${TOOLCHAIN%-r*}\"; sed -i 's/-r[0-9]*\"/\"/' \"$STORE\"/lookups/*");
        agent.drainRequests();
        return Path.of(home.replaceFirst("-r\\d+$", ""));
    }
}
