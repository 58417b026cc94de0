package io.jenkins.plugins.gpuci.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterJobTest {
    static final long START = 1_000_000;
    static final ClusterJob.Identity IDENTITY =
            new ClusterJob.Identity("agent", "request", "lab", 2, List.of("h100"), 0, false, 1);

    ClusterJob job = new ClusterJob(new ClusterJob.SavedJob(IDENTITY, "job#1", "7", "H100", true, false, 0), START);
    long held;

    void observe(long second, JobState state, long endSecond, Ending ending) {
        long start = state == JobState.PENDING ? 0 : START;
        var status = new JobStatus("agent", "7", state, "", "nv1", start, endSecond == 0 ? 0 : at(endSecond), ending);
        job.observe(Optional.of(status), at(second))
                .ifPresent(charge -> held += charge.time().held());
    }

    static long at(long second) {
        return START + second * 1000;
    }

    @Test
    void itIsChargedByTheClustersTimesThroughARestart() throws Exception {
        observe(0, JobState.PENDING, 0, null);
        observe(70, JobState.RUNNING, 0, null);
        assertThat(held).isEqualTo(140_000);

        job = new ClusterJob(
                SavedJobs.read(SavedJobs.write(List.of(job.saved("job#1")))).get(0), at(200));
        observe(210, JobState.ENDED, 100, Ending.COMPLETED);

        assertThat(held).isEqualTo(200_000);
    }

    @Test
    void oneThatVanishedIsNotChargedForTheTimeThatNobodyLooked() {
        observe(20, JobState.RUNNING, 0, null);

        assertThat(job.observe(Optional.empty(), at(5000)).orElseThrow().time().held())
                .isEqualTo(60_000);
        assertThat(job.mishap()).contains(Ending.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({"COMPLETED,", "CANCELLED, CANCELLED", "OUT_OF_MEMORY, OUT_OF_MEMORY", "PREEMPTED, PREEMPTED"})
    void anAgentThatWasAskedToExitLeavesOnlyTheClustersOwnDoing(Ending ending, Ending mishap) {
        job.release(true, at(10));
        observe(12, JobState.ENDED, 11, ending);

        assertThat(job.mishap()).isEqualTo(Optional.ofNullable(mishap));
    }

    @Test
    void itIsCancelledOnlyOnceTheClusterHasBeenHeardAndThatIsNoMishap() {
        observe(5, JobState.RUNNING, 0, null);
        job.release(false, at(10));
        assertThat(job.isDueForCancelling(at(11))).isFalse();

        observe(12, JobState.RUNNING, 0, null);
        assertThat(job.isDueForCancelling(at(12))).isTrue();
        job.cancelling(at(12));
        assertThat(job.isDueForCancelling(at(20))).isFalse();
        assertThat(job.isDueForCancelling(at(50))).isTrue();

        observe(52, JobState.ENDED, 51, Ending.CANCELLED);
        assertThat(job.mishap()).isEmpty();
    }

    @Test
    void oneThatIsRequeuedWasPreemptedHoweverItThenEnds() {
        observe(5, JobState.RUNNING, 0, null);
        observe(15, JobState.PENDING, 0, null);
        job.lose(at(15));
        job.cancelling(at(17));
        observe(19, JobState.ENDED, 18, Ending.CANCELLED);

        assertThat(job.mishap()).contains(Ending.PREEMPTED);
    }

    @Test
    void formatOneOpens() throws Exception {
        String saved =
                """
                {"format":1,"jobs":[{"identity":{"agent":"agent","request":"request","cluster":"lab","cards":2,"kinds":["h100"],
                "priority":0,"ranked":false,"asked":1},"owner":"job#1","id":"7","model":"H100","serving":true,"released":false,"charged":0}]}""";

        assertThat(SavedJobs.read(saved)).containsExactly(job.saved("job#1"));
        assertThatThrownBy(() -> SavedJobs.read(saved.replace("1,\"jobs", "2,\"jobs")))
                .hasMessageContaining("format 1");
    }
}
