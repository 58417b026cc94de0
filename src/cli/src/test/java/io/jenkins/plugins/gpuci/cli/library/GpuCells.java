package io.jenkins.plugins.gpuci.cli.library;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeCardProcesses;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Runs {@code gpuPipeline} on a machine with two cards that can be watched, and a CUDA 13 that has only a header. */
final class GpuCells {
    final FakeGpuMachine machine;
    private final Path scratch;

    GpuCells(Path scratch) throws IOException {
        this.scratch = scratch;
        machine = new FakeGpuMachine(scratch.resolve("machine"))
                .nvidia(FakeGpuMachine.H100, 2)
                .file("/usr/local/cuda-13.0/include/cuda.h", "#define CUDA_VERSION 13000\n")
                .file("/usr/local/cuda-13.0/bin/nvcc", "#!/bin/sh\n");
        cuda().resolve("bin/nvcc").toFile().setExecutable(true);
        new FakeCardProcesses(machine);
    }

    Path cuda() {
        return machine.sysroot().resolve("usr/local/cuda-13.0");
    }

    GpuCells sample(String name) throws IOException {
        PathUtils.copyDirectory(
                Checkout.root().resolve("test/cmake").resolve(name),
                Files.createDirectories(scratch.resolve("project")));
        return this;
    }

    GpuCells file(String name, String text) throws IOException {
        Path file = scratch.resolve("project").resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        return this;
    }

    /** A project that compiles nothing. */
    GpuCells tests(String commands) throws IOException {
        return file(
                "CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.21)\nproject(tests NONE)\nenable_testing()\n" + commands);
    }

    LocalRun script(String text) throws IOException {
        return LocalRun.script(text, scratch)
                .machine(machine)
                .hostEnv("GPU_CI_HOME", scratch.resolve("a home with spaces").toString());
    }

    LocalRun.Outcome run(String options) throws IOException {
        return script("gpuPipeline(" + options + ")").run();
    }
}
