package io.jenkins.plugins.gpuci.engine.card.vendors;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Probes;
import io.jenkins.plugins.gpuci.engine.card.SlurmGrant;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The variables are those that Slurm 22.05 sets. */
class SlurmCardsTest {
    private static final String TWO_CARDS = "SLURM_GPUS_ON_NODE=2 CUDA_VISIBLE_DEVICES=2,3";
    private static final String TWO_CARDS_WITHOUT_FLAGS =
            TWO_CARDS + " ROCR_VISIBLE_DEVICES=2,3 GPU_DEVICE_ORDINAL=2,3 ZE_AFFINITY_MASK=2,3";

    @TempDir
    private Path folder;

    private FakeGpuMachine machine;

    @BeforeEach
    void machine() {
        machine = new FakeGpuMachine(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "2, 0, OTHER=1,                                     0, 1",
        "0, 2, OTHER=1,                                     0, 1",
        "0, 0, OTHER=1,                                     0, 0",
        "2, 0, SLURM_JOB_GPUS=0,                            0, 1",
        "0, 2, CUDA_VISIBLE_DEVICES=0,                      0, 1",
        "2, 0, GPU_CI_WHOLE_NODE=true,                      2, 0",
        "2, 0, CUDA_VISIBLE_DEVICES=1,                      1, 0",
        "2, 0, SLURM_GPUS_ON_NODE=2,                        2, 0",
        "2, 0, SLURM_GPUS_ON_NODE=1,                        0, 1",
        "0, 2, SLURM_GPUS_ON_NODE=1 GPU_DEVICE_ORDINAL=1,   0, 1",
        "0, 2, SLURM_GPUS_ON_NODE=1 ROCR_VISIBLE_DEVICES=1, 1, 0",
        "2, 2, SLURM_GPUS_ON_NODE=1 CUDA_VISIBLE_DEVICES=1, 1, 1"
    })
    void onlyCardsThatAreKnownToBeTheJobsAreOffered(int nvidia, int amd, String variables, int offered, int problems)
            throws Exception {
        machine.amd(FakeGpuMachine.MI210, amd);
        if (nvidia > 0) {
            machine.nvidia(FakeGpuMachine.H100, nvidia);
        }
        Detection found = inJob(variables);
        assertThat(found.cards()).hasSize(offered);
        assertThat(found.problems()).hasSize(problems).allMatch(text -> text.contains("GPU_CI_WHOLE_NODE=true"));
    }

    @Test
    void anNvidiaLeaseDropsTheMasksThatSlurmSetForOtherVendors() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4);
        assertThat(leaseOfOne(TWO_CARDS_WITHOUT_FLAGS))
                .containsEntry("CUDA_VISIBLE_DEVICES", machine.nvidiaId(2))
                .containsEntry("ROCR_VISIBLE_DEVICES", "")
                .containsEntry("GPU_DEVICE_ORDINAL", "")
                .containsEntry("ZE_AFFINITY_MASK", "");
        assertThat(leaseOfOne(TWO_CARDS)).doesNotContainValue("");
    }

    @Test
    void anAmdLeaseReplacesThemAndTheirCopiesDoNotFilterTwice() throws Exception {
        machine.amd(FakeGpuMachine.MI210, 4);
        assertThat(leaseOfOne(TWO_CARDS_WITHOUT_FLAGS))
                .containsEntry("ROCR_VISIBLE_DEVICES", machine.amdId(2))
                .containsEntry("CUDA_VISIBLE_DEVICES", "0")
                .containsEntry("GPU_DEVICE_ORDINAL", "0")
                .containsEntry("ZE_AFFINITY_MASK", "");
    }

    @Test
    void srunsTasksGetTheLeasesMasksBack() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4);
        assertThat(prologOutput(leaseOfOne(TWO_CARDS_WITHOUT_FLAGS), "42", "nv1"))
                .containsExactly(
                        "export CUDA_VISIBLE_DEVICES=" + machine.nvidiaId(2),
                        "unset GPU_DEVICE_ORDINAL",
                        "unset ROCR_VISIBLE_DEVICES",
                        "unset ZE_AFFINITY_MASK");
    }

    @ParameterizedTest
    @CsvSource({"43, nv1", "42, nv2"})
    void butNotInAnotherJobOrOnAnotherNode(String job, String node) throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4);
        assertThat(prologOutput(leaseOfOne(TWO_CARDS), job, node)).isEmpty();
    }

    @Test
    void aLeaseOfAllTheJobsCardsLeavesSrunAlone() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4);
        assertThat(LeaseEnvironment.of(inJob(TWO_CARDS).cards())).doesNotContainKey("SLURM_TASK_PROLOG");
    }

    @Test
    void theAgentsOwnPrologStillRunsOnceInNestedLeases() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4).program("it's", "#!/bin/sh\necho export SITE=1\n");
        Map<String, String> outer =
                leaseOfOne(TWO_CARDS + " SLURM_TASK_PROLOG=" + machine.bin().resolve("it's"));
        Map<String, String> inner = leaseOfOne(TWO_CARDS + " SLURM_TASK_PROLOG=" + outer.get("SLURM_TASK_PROLOG"));
        assertThat(prologOutput(inner, "42", "nv1"))
                .containsExactly("export SITE=1", "export CUDA_VISIBLE_DEVICES=" + machine.nvidiaId(2));
    }

    @Test
    void aPrologThatCannotBeWrittenIsAProblemAndNotNamed() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4);
        Files.createFile(folder.resolve("home"));
        assertThat(inJob(TWO_CARDS).problems()).singleElement().asString().contains("srun", "GPU_CI_HOME");
        assertThat(leaseOfOne(TWO_CARDS)).doesNotContainKey("SLURM_TASK_PROLOG");
    }

    @Test
    void aSavedCardKeepsItsJobAndOneOutsideSlurmIsSavedWithoutAny() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 4);
        Card card = inJob(TWO_CARDS_WITHOUT_FLAGS).cards().get(0);
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(card), Card.class))
                .isEqualTo(card);
        assertThat(Json.MAPPER.writeValueAsString(Probes.probe(machine))).doesNotContain("slurm");
    }

    @Test
    void anAgentCannotHaveOtherVariablesRemoved() {
        assertThat(new SlurmGrant("42/nv1", 1, List.of("PATH", "ZE_AFFINITY_MASK"), null).masks())
                .containsExactly("ZE_AFFINITY_MASK");
    }

    private Detection inJob(String variables) throws InterruptedException {
        String job = "SLURM_JOB_ID=42 SLURMD_NODENAME=nv1 GPU_CI_HOME=" + folder.resolve("home");
        return Probes.probe(machine, (job + " " + variables).split(" "));
    }

    private Map<String, String> leaseOfOne(String variables) throws InterruptedException {
        return LeaseEnvironment.of(inJob(variables).cards().subList(0, 1));
    }

    private static List<String> prologOutput(Map<String, String> lease, String job, String node) throws Exception {
        Map<String, String> task = new HashMap<>(lease);
        task.putAll(Map.of("SLURM_JOB_ID", job, "SLURMD_NODENAME", node));
        Command.Completed prolog =
                new Command(List.of(lease.get("SLURM_TASK_PROLOG")), task, Duration.ofSeconds(30)).run();
        assertThat(prolog.status()).isZero();
        return prolog.output().lines().toList();
    }
}
