package io.jenkins.plugins.gpuci.engine.cell.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainTracesTest {
    @ParameterizedTest
    @CsvSource({
        "CUDA,   cuda_runtime_api.h,    links,   true",
        "CUDA,   cuda_runtime_api.h,    package, true",
        "CUDA,   cuda_runtime_api.h,    another, false",
        "ROCM,   hip/hip_runtime_api.h, package, true",
        "OPENCL, CL/cl.h,               package, true",
    })
    void aToolchainMadeOfLinksIsKnownByTheirTargetsToo(
            Kind kind, String header, String listed, boolean included, @TempDir Path scratch) throws IOException {
        Path root = scratch.toRealPath();
        Path target = root.resolve("package/include/" + header);
        Path link = root.resolve("links/include/" + header);
        Files.createDirectories(target.getParent());
        Files.createDirectories(link.getParent());
        Files.createSymbolicLink(link, Files.createFile(target));
        var traces = new ToolchainTraces(
                new BuildSite.Enclosing(kind, "1.0", root.resolve("links").toString()));

        traces.read(Files.writeString(
                root.resolve("kernel.o.d"), "kernel.o: kernel.cpp " + root.resolve(listed + "/include/" + header)));

        assertThat(traces.wasIncluded()).isEqualTo(included);
    }
}
