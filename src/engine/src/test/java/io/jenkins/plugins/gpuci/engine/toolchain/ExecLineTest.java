package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExecLineTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @Test
    void aShellReadsEveryExactVersionAndNoLoginFromIt() throws Exception {
        agent.nvidia.standIn("12.1.1");
        var cuda = agent.install("cuda@12");
        var gcc = new ChosenCompiler(
                new HostCompiler(Kind.GCC, 11), "11.4.0", Source.CONDA_FORGE, "", "", List.of(), null);
        var given = cuda.withLibraries(Map.of(CudaLibrary.CUDNN, "9.1.0"), cuda.environment())
                .withHostCompiler(gcc, cuda.environment());
        var settings = agent.settings.withMirror(CudaLibrary.CUDNN, Mirror.of("http://ci:s3cr3t@127.0.0.1:1/it's$a&b"));
        var request = ToolchainRequest.parse("cuda@12", List.of("cudnn", "cublas"), List.of("80"));

        agent.program("gpu-ci", "echo \"$@\"");
        assertThat(agent.sh(
                        new ExecLine(request, given, settings).announcement().replace("To reproduce: ", "")))
                .isEqualTo("exec cuda@12.1.1 --component cublas --component cudnn@9.1.0 --architecture 80"
                        + " --source vendor --source conda-forge --host-compiler gcc@11"
                        + " --mirror cuda=" + agent.nvidia.url()
                        + " --mirror cudnn=http://127.0.0.1:1/it's$a&b/ -- bash");
    }
}
