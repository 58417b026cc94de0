package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Builds with real compilers from conda-forge and Debian, as a user who is not root. */
@Tag("toolchains")
class RealCompilersTest {
    private static final String NOBODY = "65534";

    @RegisterExtension
    final Agent agent = new Agent();

    private Path work;
    private String classPath;

    /** Everything is copied to where another user can read it. */
    @BeforeEach
    void prepare() throws Exception {
        work = Files.createDirectories(agent.root.resolve("work/lib")).getParent();
        agent.variables.putAll(System.getenv());
        agent.variables.keySet().removeIf(name -> name.matches("(XDG|CUDA|GPU_CI)_.*"));
        agent.variables.putAll(Map.of(
                "HOME",
                work.toString(),
                "ENTRIES",
                System.getProperty("java.class.path"),
                "SAMPLES",
                Path.of(getClass().getResource("samples").toURI()).toString()));
        classPath = agent.sh(
                """
                cp -R "$SAMPLES/." work
                IFS=:; n=0
                for entry in $ENTRIES; do n=$((n + 1)); cp -R "$entry" work/lib/$n; printf %s "$PWD/work/lib/$n:"; done
                chmod -R a+rwX .
                """);
    }

    /** Runs a script in the samples' folder, inside toolchains from some sources. */
    private String build(String store, String sources, String mirror, String script, String... toolchains)
            throws Exception {
        List<String> command = new ArrayList<>();
        if (agent.sh("id -u").equals("0")) {
            command.addAll(List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"));
        }
        command.addAll(OtherProcess.command(classPath, "exec", work.resolve(store), mirror, toolchains));
        command.add("test \"$(id -u)\" != 0; cd; " + script);
        agent.variables.put("SOURCES", sources);
        Command.Completed result =
                new Command(command, agent.variables, Duration.ofMinutes(15)).runIn(closedToOthers());
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }

    /** As root's home is after {@code sudo -u}. */
    private Path closedToOthers() throws IOException {
        return Files.createDirectory(
                Files.createTempDirectory(agent.root, "closed").resolve("inner"));
    }

    @Test
    void compilesCudaWithTwoVersionsSideBySideAndFromNvidiasLayout() throws Exception {
        String script = "rm -rf b; cmake -S cuda -B b -DCMAKE_CUDA_ARCHITECTURES=80; cmake --build b; b/version";
        String mirror = agent.nvidia.url();
        assertThat(build("a store", "conda-forge", mirror, script, "cuda@12.1"))
                .endsWith("nvcc 12.1, runtime headers 12010\n");
        assertThat(build("a store", "conda-forge", mirror, script, "cuda@12.1", "cuda@13.2"))
                .endsWith("nvcc 13.2, runtime headers 13020\n");

        List<Path> homes = Folders.list(work.resolve("a store/toolchains"));
        assertThat(homes).hasSize(2);
        agent.nvidia.realCompiler("12.1.1", homes.get(0));
        assertThat(build("a store", "vendor", mirror, "nvcc cuda/version.cu; ./a.out; " + script, "cuda@12.1"))
                .contains("nvcc 12.1, runtime headers 12010\n");
    }

    /** This NCCL is the smallest that needs a newer C++ runtime than Debian 12 has. */
    @Test
    void linksAgainstCudnnAndNcclWithNoFlags() throws Exception {
        String output = build(
                "a store",
                "conda-forge",
                agent.nvidia.url(),
                """
                cmake -S libraries -B b >/dev/null; cmake --build b >/dev/null; b/versions
                make -s -C libraries; libraries/versions
                """,
                "cuda@12.1+cudnn+nccl@2.29.2");
        assertThat(output).isEqualTo("cuDNN 9 as its header, NCCL 2 as its header\n".repeat(2));
    }

    /** The default is a real GCC 13, as on Ubuntu 24.04, and no other is in sight. */
    @Test
    void compilesWithCuda121WhereTheDefaultGccIsTooNew() throws Exception {
        agent.sh(
                """
                micromamba create --quiet --yes --always-copy --root-prefix mamba --prefix "$PWD/new" \\
                    --override-channels --channel conda-forge gxx_impl_linux-64=13
                mkdir path
                IFS=:; for folder in $PATH; do find "$folder/" -maxdepth 1 ! -type d -exec ln -s -t path {} + 2>/dev/null || :; done
                rm -f path/gcc* path/g++* path/cc path/c++
                for name in gcc g++ cc c++; do ln -s "$PWD/new/bin/x86_64-conda-linux-gnu-$name" path/$name; done
                """);
        agent.variables.put("PATH", agent.root + "/path");
        String script =
                """
                nvcc host/kernel.cu; ./a.out
                rm -rf b host/plain; cmake -S host -B b -DCMAKE_CUDA_ARCHITECTURES=80 >/dev/null; cmake --build b >/dev/null; b/kernel; b/plain
                make -s host/plain; host/plain
                """;
        assertThat(build(
                                "a store",
                                "conda-forge",
                                agent.nvidia.url(),
                                script
                                        + """
                NVCC_PREPEND_FLAGS= nvcc host/kernel.cu 2>&1 | grep -o 'unsupported GNU version' | uniq
                """,
                                "cuda@12.1")
                        .lines())
                .filteredOn(line -> !line.contains("compiler-bindir"))
                .satisfies(lines -> assertThat(lines.get(0))
                        .matches("Using GCC 12.* from conda-forge as the host compiler, because .* and gcc is GCC 13"))
                .endsWith(
                        "GCC 12, headers 12",
                        "GCC 12, headers 12",
                        "C++ by GCC 12",
                        "C++ by GCC 12",
                        "unsupported GNU version");
    }

    @Test
    void aNamedGccGivesHipItsHeadersAndSeesTheMachinesLibraries() throws Exception {
        String output = build(
                "store",
                "distro,conda-forge",
                agent.amd.url(),
                """
                cmake -S machine -B b >/dev/null; cmake --build b >/dev/null; b/plain
                hipcc --offload-arch=gfx90a host/headers.hip; ./a.out
                $HIPCXX $HIPFLAGS --offload-arch=gfx90a host/headers.hip -lamdhip64; ./a.out
                """,
                "rocm@latest/gcc@11");
        assertThat(output)
                .startsWith("Using GCC 11.")
                .contains("math from /usr/lib/", "C++ by GCC 11")
                .endsWith("headers 11\nheaders 11\n");
    }

    @Test
    void condaForgeSteersByArchitectureAndKnowsTheProjectsComponents() throws Exception {
        agent.settings = agent.settings.withSources(List.of(Source.CONDA_FORGE));
        assertThat(agent.plan(Agent.forCards("cuda@latest", "60")).version()).startsWith("12.9");
        assertThat(agent.plan(Agent.request("cuda@12.4.1", "cublas cufft curand cusparse nvtx nvrtc opencl"))
                        .archives())
                .extracting(archive -> archive.name().replaceFirst("-\\d.*", ""))
                .contains(
                        "libcublas-dev",
                        "libcufft-dev",
                        "libcurand-dev",
                        "libcusparse-dev",
                        "cuda-nvtx-dev",
                        "cuda-nvrtc-dev",
                        "cuda-opencl-dev");
        agent.assertRefused(Agent.request("cuda@12.4", "cublass"), "cuda-cublass", "does not exist");
    }

    @Test
    void compilesHipForGfx90aWithTheDistributionsCompiler() throws Exception {
        String output = build(
                "store",
                "distro",
                agent.amd.url(),
                """
                hipcc --offload-arch=gfx90a hip/kernel.hip -o direct
                cmake -S hip -B b -DCMAKE_HIP_ARCHITECTURES=gfx90a; cmake --build b
                grep -l amdgcn-amd-amdhsa--gfx90a direct b/kernel
                """,
                "rocm@latest");
        assertThat(output).contains(work + "/store/toolchains/rocm-").endsWith("direct\nb/kernel\n");
    }

    @Test
    void aProjectThatGccCompilesLinksTheStoresHipRuntime() throws Exception {
        String output = build(
                "store",
                "distro",
                agent.amd.url(),
                """
                cmake -S hip-host -B b -DCMAKE_CXX_COMPILER=g++ >/dev/null; cmake --build b >/dev/null
                grep -o '[^ ]*libamdhip64' b/CMakeFiles/runtime.dir/link.txt
                hipconfig --full 2>&1 | grep -o 'clang version\\|LLVM version'
                b/runtime
                """,
                "rocm@latest");
        assertThat(output)
                .containsPattern("(?m)^" + Pattern.quote(work + "/store/toolchains/rocm-") + ".*/libamdhip64$")
                .endsWith("clang version\nLLVM version\nhipSuccess\n");
    }

    @Test
    void runsAnOpenClKernelOnPocl() throws Exception {
        String output = build(
                "store",
                "conda-forge",
                agent.khronos.url(),
                "cmake -S opencl -B b; cmake --build b; b/square",
                "opencl@latest+pocl");
        assertThat(output)
                .contains("Found OpenCL: " + work + "/store/")
                .endsWith("Portable Computing Language: 0 1 4 9\n");
    }

    @Test
    void buildsAnOldKhronosTagWithCmake4() throws Exception {
        agent.sh(
                "micromamba create --quiet --yes --always-copy --root-prefix mamba --prefix \"$PWD/cmake\" --override-channels --channel conda-forge 'cmake>=4'");
        agent.variables.merge("PATH", agent.root + "/cmake/bin:", (rest, first) -> first + rest);
        agent.khronos.standIn("v2022.09.30");
        assertThat(build(
                        "a store",
                        "vendor",
                        agent.khronos.url(),
                        "test -f \"$GPU_CI_OPENCL_LIBRARY\"; cmake --version",
                        "opencl@v2022.09.30"))
                .startsWith("cmake version 4");
    }
}
