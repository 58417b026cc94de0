package io.jenkins.plugins.gpuci.engine.card;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmJobTest {
    private static final String IN_JOB = "SLURM_JOB_ID=42 SLURMD_NODENAME=nv1 ";

    private FakeGpuMachine machine;

    @BeforeEach
    void machine(@TempDir Path folder) {
        machine = new FakeGpuMachine(folder);
        squeue("echo 42 0 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"OTHER=1", "SLURM_JOB_ID=42", "SLURM_JOB_ID=--all SLURMD_NODENAME=nv1"})
    void onlyAProcessOnAJobsNodeIsInIt(String variables) throws Exception {
        assertThat(around(variables)).isEmpty();
    }

    @Test
    void aNewSlurmTellsTheEndItself() throws Exception {
        assertThat(around(IN_JOB + "SLURM_RESTART_COUNT=2 SLURM_JOB_START_TIME=1000 SLURM_JOB_END_TIME=4600"))
                .contains(new SlurmJob("42", 2, 4600L));
    }

    @Test
    void anEndAYearAfterTheStartIsNoLimit() throws Exception {
        assertThat(around(IN_JOB + "SLURM_JOB_START_TIME=1000 SLURM_JOB_END_TIME=31537000"))
                .contains(new SlurmJob("42", 0, null));
    }

    @Test
    void anOldSlurmIsAskedForThisJobInSecondsWhateverThePersonsDefaults() throws Exception {
        squeue(
                "[ \"$SLURM_TIME_FORMAT$SQUEUE_STATES $2\" = '%s --jobs=42' ] && printf '421 0 7\\n42 1798800000 1798805536\\n'");
        assertThat(around(IN_JOB + "SQUEUE_STATES=PD SLURM_TIME_FORMAT=relative")
                        .flatMap(SlurmJob::end))
                .contains(Instant.ofEpochSecond(1798805536));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 42 1000 NONE",
                "echo 42 1000 31537000",
                "echo 'slurm_load_jobs error: Socket timed out'; exit 1",
                "exec sleep 600"
            })
    void aJobWithNoLimitOrNoAnswerHasNoEnd(String answer) throws Exception {
        squeue(answer);
        assertThat(around(IN_JOB)).contains(new SlurmJob("42", 0, null));
    }

    @Test
    void norHasOneOnANodeWithoutSqueue() throws Exception {
        assertThat(around(IN_JOB + "PATH=")).contains(new SlurmJob("42", 0, null));
    }

    private void squeue(String script) {
        machine.program("squeue", "#!/bin/sh\n" + script + "\n");
    }

    private Optional<SlurmJob> around(String variables) throws InterruptedException {
        return SlurmJob.around(Probes.host(machine, variables.split(" ")));
    }
}
