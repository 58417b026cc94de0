package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecCommandTest {
    @TempDir
    Path folder;

    FakeGpuMachine machine;
    Map<String, String> environment;

    @BeforeEach
    void oneCard() {
        machine = new FakeGpuMachine(folder).nvidia(FakeGpuMachine.T4, 1);
        environment = new HashMap<>(machine.environment());
        environment.put("GPU_CI_HOME", folder.resolve("store").toString());
    }

    @Test
    void runsTheToolchainsProgramWithItsArgumentsAsTyped() throws Exception {
        Path seen = folder.resolve("seen");
        try (var mirror = new LoopbackMirror()) {
            String url = new NvidiaLayout(mirror).standIn("12.1.1").url().toString();
            var result = Cli.run(
                    environment,
                    "exec",
                    "cuda@12.1",
                    "--source",
                    "vendor",
                    "--mirror",
                    url,
                    "--gpus",
                    "1",
                    "--",
                    "sh",
                    "-c",
                    "echo \"$GPU_CI_CUDA_VERSION $CUDA_VISIBLE_DEVICES $*\" > \"$0\"",
                    seen.toString(),
                    "--",
                    "--gpus",
                    "a@b");
            assertThat(result.status()).as(result.err()).isZero();
        }
        assertThat(seen).hasContent("12.1.1 " + machine.nvidiaId(0) + " -- --gpus a@b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            exec nvcc                | 2 | after --
            exec cuda@x/y -- true    | 2 | x/y
            exec --gpus -1 -- true   | 2 | from 1 to 256
            exec --gpus 2 -- true    | 1 | this machine has 1 x Tesla T4
            exec -- no-such-program  | 1 | not on PATH
            exec -- false            | 1 | ''
            """)
    void failuresHaveAStatusAndACause(String line, int status, String message) {
        var result = Cli.run(environment, line.split(" "));
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(message);
    }

    @Test
    void slurmsMasksForOtherVendorsAreRemovedAndNotLeftEmpty() {
        environment.putAll(Map.of(
                "SLURM_JOB_ID", "42", "SLURMD_NODENAME", "nv1", "SLURM_GPUS_ON_NODE", "1", "ZE_AFFINITY_MASK", "0"));

        var result =
                Cli.run(environment, "exec", "--gpus", "1", "--", "sh", "-c", "test -z \"${ZE_AFFINITY_MASK+set}\"");

        assertThat(result.status()).as(result.err()).isZero();
    }

    @Test
    void processesWaitForOneAnotherAndADeadOneHoldsNothing() throws Exception {
        Process holder = start("cat");
        assertThat(holder.errorReader().readLine()).startsWith("Leased Tesla T4");
        Process waiter = start("true");
        assertThat(waiter.errorReader().readLine()).isEqualTo("Waiting for 1 card matching 'gpu'");
        holder.destroyForcibly();
        assertThat(waiter.errorReader().readLine()).startsWith("Leased Tesla T4");
        assertThat(waiter.waitFor()).isZero();
    }

    private Process start(String program) throws IOException {
        var builder = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                GpuCi.class.getName(),
                "exec",
                "--gpus",
                "1",
                "--",
                program);
        builder.environment().putAll(environment);
        return builder.start();
    }
}
