package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SlurmIT extends ClusterContract {
    @Override
    LabCluster cluster() {
        return new LabSlurm();
    }

    @Test
    void theSecretIsOnNoCommandLineAndNoFolderIsLeft() throws Exception {
        String build =
                jenkins.build("gpuNode('sm_75') { writeFile file: 'left', text: ''; echo 'holding'; sleep 600 }");
        jenkins.await(build, "holding");
        String agent = cluster.agents().get(0);
        String secret = jenkins.process.groovy("print Jenkins.get().getComputer('" + agent + "').jnlpMac");

        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .anyMatch(line -> line.contains(agent))
                .noneMatch(line -> line.contains(secret));
        assertThat(LabCluster.run("sh", "-c", "scontrol write batch_script $(squeue -h -o %i) -"))
                .contains(agent)
                .doesNotContain(secret);
        assertThat(filesOf(agent)).contains("left", "secret");
        jenkins.abortAll();
        Controller.await("its folders are removed", () -> filesOf(agent).isEmpty());
    }

    private String filesOf(String agent) throws Exception {
        return LabCluster.run(
                "sh", "-c", "find \"$0\" -path \"*$1*\" 2>/dev/null; true", folder + "/slurm root", agent);
    }

    @Test
    void aFailedNodeIsNamedAndRetriedElsewhere() throws Exception {
        String build = jenkins.build(
                "gpuPipeline(gpus: 1, label: 'nvidia', build: false, test: { sh 'use-card; echo \"is on\" $SLURMD_NODENAME; test -e "
                        + folder + "/moved || sleep 600' })");
        String node = jenkins.await(build, "\nis on nv").replaceFirst("(?s).*\nis on (nv.).*", "$1");
        Files.createFile(folder.resolve("moved"));
        try {
            LabCluster.run("scontrol", "update", "nodename=" + node, "state=down", "reason=test");

            assertThat(jenkins.await(build, "Finished: SUCCESS")).contains("on " + node + " lost its node");
        } finally {
            LabCluster.run("scontrol", "update", "nodename=" + node, "state=resume");
        }
    }

    @Test
    void aTimeLimitIsNamedAndNotRetried() throws Exception {
        String build = jenkins.build(H100 + "test: { echo 'holding'; sh 'sleep 600' })");
        jenkins.await(build, "holding");
        assertThat(cluster.timeLimitOf(cluster.agents().get(0)))
                .as("the partition's, which is less")
                .isEqualTo(Duration.ofHours(2));

        assertThat(filesOf("@cell-")).isNotEmpty();
        LabCluster.run("sh", "-c", "scontrol update job=$(squeue -h -o %i) timelimit=1");

        assertThat(jenkins.await(build, "Finished: FAILURE"))
                .containsPattern("ERROR: In lab, Slurm job \\d+ on nv1 reached its time limit")
                .containsOnlyOnce("Asked lab");
        jenkins.reconfigure("");
        Controller.await(
                "the next survey removes its workspace", () -> filesOf("@cell-").isEmpty());
    }

    @Test
    void aRequestThatNeedsItsOwnBlocksCardsFails() throws Exception {
        String build = jenkins.build("gpuNode(label: 'amd', count: 2) { gpuNode('amd') { } }");

        assertThat(jenkins.await(build, "Finished: FAILURE")).contains("would wait on itself");
    }

    @Test
    void aJobThatCannotBeCancelledEndsAsItsAgentConnects() throws Exception {
        cluster.occupy("other", 4, false);
        String build = jenkins.build("gpuNode('sm_90') { }");
        jenkins.await(build, cluster.shortOfCards());
        try {
            jenkins.reconfigure(
                    "it.class.getDeclaredField('submitOn').with { f -> f.accessible = true; f.set(it, 'away') }");
            jenkins.process.post(build + "stop", "");
            jenkins.await(build, "Finished: ABORTED");
            assertThat(cluster.agents()).hasSize(1);

            cluster.remove("other");

            Controller.await("it has ended", () -> cluster.jobs().isEmpty());
        } finally {
            jenkins.reconfigure(
                    "it.class.getDeclaredField('submitOn').with { f -> f.accessible = true; f.set(it, 'login') }");
        }
    }

    @Test
    void aControllerThatDoesNotAnswerFailsNothing() throws Exception {
        String pid =
                Files.readString(cluster.lab.resolve("slurm/slurmctld.pid")).strip();
        LabCluster.run("kill", "-STOP", pid);
        String build;
        try {
            build = jenkins.build("gpuNode('sm_90') { sh 'use-card' }");
            jenkins.await(build, "Socket timed out");
        } finally {
            LabCluster.run("kill", "-CONT", pid);
        }

        jenkins.await(build, "Finished: SUCCESS");
    }

    @Test
    void aRefusalAndAnAgentThatCannotStartFailWithTheirOwnWords() throws Exception {
        try {
            jenkins.reconfigure("it.options = '--constraint=none'");
            assertThat(jenkins.await(jenkins.build("gpuNode('sm_90') { }"), "Finished: FAILURE"))
                    .contains("lab refuses to start an agent: ", "Invalid feature specification");

            jenkins.reconfigure("it.options = '--mem=900G'");
            assertThat(jenkins.await(jenkins.build("gpuNode('sm_90') { }"), "Finished: FAILURE"))
                    .contains("Memory specification can not be satisfied");

            jenkins.reconfigure("it.options = null; it.setup = 'module load java\\n' + it.setup");
            String log = jenkins.await(jenkins.build("gpuNode('sm_90') { }"), "Finished: FAILURE");
            assertThat(log).contains("module: command not found");
            assertThat(log.lines().filter(line -> line.contains("Asked lab"))).hasSize(3);
        } finally {
            jenkins.reconfigure("it.options = null; it.setup -= 'module load java\\n'");
        }
    }
}
