package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Python runs the manual's {@code conftest.py} in a lease, with the variable that pytest-xdist gives each worker. */
@Tag("toolchains")
class XdistRecipeTest {
    @TempDir
    Path scratch;

    @Test
    void workersTakeNvidiaCardsInRotation() throws IOException {
        var machine = new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.A100, 2);
        var seen = seenByFourWorkers(machine, "CUDA_VISIBLE_DEVICES");
        assertThat(seen.subList(0, 2))
                .containsExactlyInAnyOrder(machine.nvidiaId(0), machine.nvidiaId(1))
                .isEqualTo(seen.subList(2, 4));
    }

    @Test
    void hipCountsTheOneAmdCardThatAWorkerHas() throws IOException {
        var machine = new FakeGpuMachine(scratch.resolve("machine")).amd(FakeGpuMachine.MI210, 2);
        var seen = seenByFourWorkers(machine, "ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES GPU_DEVICE_ORDINAL");
        assertThat(seen.subList(0, 2))
                .doesNotHaveDuplicates()
                .allMatch(masks -> masks.matches("[^, ]+ 0 0"))
                .isEqualTo(seen.subList(2, 4));
    }

    private List<String> seenByFourWorkers(FakeGpuMachine machine, String masks) throws IOException {
        var run = LocalRun.script(
                """
                node {
                    checkout scm
                    withGpu(count: 2) {
                        4.times { sh "PYTEST_XDIST_WORKER=gw${it} python3 conftest.py ${env.MASKS}" }
                    }
                }""",
                scratch);
        String recipe = Manual.examples("python")
                .filter(example -> example.contains("PYTEST_XDIST_WORKER"))
                .findFirst()
                .orElseThrow();
        Files.writeString(
                scratch.resolve("project/conftest.py"),
                recipe + "import sys; print('sees', *(os.environ[mask] for mask in sys.argv[1:]))");
        var outcome = run.machine(machine).env("MASKS", masks).run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        return outcome.log()
                .lines()
                .filter(line -> line.startsWith("sees "))
                .map(line -> line.substring("sees ".length()))
                .toList();
    }
}
