package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The choice of a host compiler, among scripts that stand in for compilers. */
class HostCompilersTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void aMachineWhoseDefaultIsTooNew() throws IOException {
        agent.write("usr/local/cuda-12.1/bin/nvcc", "");
        agent.write("usr/local/cuda-12.1/include/crt/host_config.h", "#if __GNUC__ > 12\n");
        gcc("", "13.2.0");
    }

    /** No real compiler stays on PATH. */
    private void gcc(String suffix, String version) throws IOException {
        Path headers = agent.write("usr/include/c++/" + version.split("\\.")[0] + "/memory", "")
                .getParent();
        for (String program : List.of("gcc", "g++")) {
            agent.program(
                    program + suffix,
                    "case $1 in -E) echo ' " + headers + "'; echo ' /usr/include';; *) echo " + version + ";; esac");
        }
        agent.variables.put("PATH", agent.root + "/bin");
    }

    private Toolchain install(String wanted, String compiler) throws Exception {
        Toolchain toolchain = agent.install(Agent.request(wanted).withHostCompiler(compiler));
        agent.log.clear();
        agent.toolchains().explain(toolchain, List.of());
        return toolchain;
    }

    private Map<String, String> variables(String wanted, String compiler) throws Exception {
        return install(wanted, compiler).environment().applyTo(agent.variables);
    }

    @Test
    void aNamedOneReachesNvccCmakeAndMakeBesideTheBuildsOwnFlags() throws Exception {
        gcc("-11", "11.4.0");
        agent.variables.putAll(Map.of("NVCC_PREPEND_FLAGS", "-ccbin g++-9 --threads 2", "CXX", "icpx"));
        String cxx = agent.root + "/bin/g++-11";
        assertThat(variables("cuda@12.1", "gcc@11"))
                .containsAllEntriesOf(Map.of(
                        "CC",
                        agent.root + "/bin/gcc-11",
                        "CXX",
                        cxx,
                        "CUDAHOSTCXX",
                        cxx,
                        "NVCC_PREPEND_FLAGS",
                        "-ccbin=" + cxx + " --threads 2"));
        assertThat(agent.log).isEmpty();
        assertThat(agent.store).doesNotExist();
    }

    @Test
    void aDefaultThatSuitsIsRunOnceAndAgainWhenItChanges() throws Exception {
        Path runs = agent.root.resolve("runs");
        agent.program("gcc", "echo run >> '" + runs + "'; echo 12.3.0");
        assertThat(install("cuda@12.1", null).hostCompiler()).isNull();
        assertThat(runs).hasContent("run");
        assertThat(agent.log).isEmpty();

        gcc("", "13.2.0");
        install("cuda@12.1", null);
        assertThat(agent.log).singleElement().asString().contains("is GCC 13");
    }

    @Test
    void theDefaultAnswersToItsNumberAndIsWarnedOfIfRefused() throws Exception {
        assertThat(install("cuda@12.1", "gcc@13").hostCompiler().cxx()).endsWith("/bin/g++");
        assertThat(agent.log).singleElement().asString().contains("nvcc will refuse it", "gcc@12");
    }

    @Test
    void aNamedOneThatCannotBeHadStopsTheBuild() throws Exception {
        agent.assertRefused(
                Agent.request("cuda@12.1").withHostCompiler("clang@15"),
                "no clang++-15",
                "add conda-forge",
                "micromamba",
                "GPU toolchains",
                "--source");
        agent.os = Os.WINDOWS;
        agent.assertRefused(Agent.request("cuda@12.1").withHostCompiler("gcc@12"), "is for Linux");
    }

    @Test
    void theNewestThatSuitsTakesThePlaceOfADefaultThatIsRefused() throws Exception {
        gcc("-10", "10.5.0");
        gcc("-11", "11.4.0");
        gcc("-14", "14.2.0");
        Toolchain cuda = install("cuda@12.1", null);
        assertThat(cuda.announcement())
                .endsWith(
                        "Using GCC 11.4.0 from system as the host compiler, because CUDA 12.1 supports GCC up to 12, and gcc is GCC 13");
        assertThat(Agent.request("cuda@12").pinnedTo(cuda).hostCompiler()).hasToString("gcc@11");
        assertThat(agent.log).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"CUDAHOSTCXX, g++", "NVCC_APPEND_FLAGS, -allow-unsupported-compiler", "CUDAFLAGS, -ccbin g++-9"})
    void aChoiceThatTheBuildMadeStands(String variable, String value) throws Exception {
        gcc("-12", "12.3.0");
        agent.variables.put(variable, value);
        assertThat(install("cuda@12.1", null).hostCompiler()).isNull();
    }

    @Test
    void theBuildsOwnCxxStaysWhenOnlyNvccNeedsAnother() throws Exception {
        gcc("-12", "12.3.0");
        agent.variables.put("CXX", "mpicxx");
        assertThat(variables("cuda@12.1", null))
                .containsEntry("CXX", "mpicxx")
                .containsEntry("CUDAHOSTCXX", agent.root + "/bin/g++-12");
    }

    @Test
    void anInnerToolkitReplacesWhatAnOuterOneWasGiven() throws Exception {
        agent.write("usr/local/cuda-11.8/bin/nvcc", "");
        agent.write("usr/local/cuda-11.8/include/crt/host_config.h", "#if __GNUC__ > 11\n");
        gcc("-11", "11.4.0");
        gcc("-12", "12.3.0");
        agent.variables.putAll(variables("cuda@12.1", null));
        assertThat(variables("cuda@11.8", null))
                .containsEntry("CXX", agent.root + "/bin/g++-11")
                .containsEntry("NVCC_PREPEND_FLAGS", "-ccbin=" + agent.root + "/bin/g++-11");
    }

    @Test
    void withNothingSuitableTheBuildGoesOnWarned() throws Exception {
        agent.settings = agent.settings.withSources(List.of(Source.SYSTEM, Source.CONDA_FORGE));
        assertThat(agent.install("cuda@12.1").hostCompiler()).isNull();
        assertThat(agent.log).singleElement().asString().contains("without gcc@12", "micromamba is not on PATH");
        install("cuda@12.1", null);
        assertThat(agent.log).singleElement().asString().contains("WARNING", "Install g++-12");
    }

    @ParameterizedTest
    @CsvSource({
        "cospi, cospi(double x);, true",
        "rsqrt, rsqrt(double x);, true",
        "cospi, cospi(double x) noexcept (true);, false",
        "cospi, rsqrt(double x);, false",
    })
    void explainsAFunctionThatGlibcAndCudaDeclareDifferently(String inGlibc, String inCuda, boolean clashes)
            throws Exception {
        gcc("", "12.3.0");
        agent.write(
                "usr/include/x86_64-linux-gnu/bits/mathcalls.h", "__MATHCALL_VEC (" + inGlibc + ",, (_Mdouble_ __x));");
        agent.write("usr/local/cuda-12.1/include/crt/math_functions.h", "extern __device_builtin__ double " + inCuda);
        assertThat(install("cuda@12.1", null).hostCompiler()).isNull();
        assertThat(agent.log)
                .hasSize(clashes ? 1 : 0)
                .allMatch(line -> line.matches("WARNING: .*" + inGlibc + ".*glibc.*conda-forge.*"));
    }

    @Test
    void anOldRocmIsGivenHeadersThatItCanCompile() throws Exception {
        agent.amd.standIn("5.0.2").standIn("6.0.2");
        gcc("-11", "11.4.0");
        gcc("-12", "12.3.0");
        agent.variables.put("HIPFLAGS", "-O1");
        String headers = "-stdlib++-isystem" + agent.root + "/usr/include/c++/";
        assertThat(install("rocm@6.0.2", null).hostCompiler()).isNull();
        agent.variables.putAll(variables("rocm@5.0.2", null));
        assertThat(agent.variables).containsEntry("HIPCC_COMPILE_FLAGS_APPEND", headers + "11 -Qunused-arguments");
        assertThat(agent.log).noneMatch(line -> line.contains("__noinline__"));

        assertThat(variables("rocm@5.0.2", "gcc@12"))
                .containsEntry("HIPFLAGS", "-O1 " + headers + "12 -Qunused-arguments");
        assertThat(agent.log).anyMatch(line -> line.matches(".*__noinline__.*gcc@11."));
    }
}
