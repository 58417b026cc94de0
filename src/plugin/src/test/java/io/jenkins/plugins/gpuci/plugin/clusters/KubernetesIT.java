package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class KubernetesIT extends ClusterContract {
    @Override
    LabCluster cluster() throws IOException {
        return new LabKubernetes();
    }

    @Test
    void aDeletedPodIsNamedAndRetried() throws Exception {
        Path again = folder.resolve("deleted");
        String build = jenkins.build(
                H100 + "test: { sh 'use-card; echo has \"begun\"; test -e " + again + " || sleep 600' })");
        jenkins.await(build, "\nhas begun");
        Files.createFile(again);

        cluster.remove(cluster.agents().get(0));

        assertThat(jenkins.await(build, "Finished: SUCCESS"))
                .containsSubsequence("was cancelled or deleted", "Asked lab");
    }

    @Test
    void aQuotaHoldsUpOnlyItsOwnRequestAndLeavesTheCloudsCountRight() throws Exception {
        try {
            LabKubernetes.kubectl("create", "quota", "cards", "--hard=requests.nvidia.com/gpu=2");
            Controller.await("it is in force", () -> LabKubernetes.kubectl("get", "quota", "--output=yaml")
                    .contains("used:"));
            assertThat(jenkins.await(jenkins.build("gpuNode(label: 'sm_90', count: 3) { }"), "Finished: FAILURE"))
                    .contains("exceeded quota");

            jenkins.await(jenkins.build("gpuNode(label: 'sm_90', count: 2) { echo 'holding'; sleep 600 }"), "holding");
            String waiting = jenkins.build("gpuNode('sm_90') { }");
            jenkins.await(waiting, "lab has not taken its job");
            assertThat(jenkins.await(jenkins.build("gpuNode('amd') { }"), "Finished: SUCCESS"))
                    .doesNotContain("quota");

            assertThat(jenkins.log(waiting)).doesNotContain("next available executor");
            jenkins.process.post(waiting + "stop", "");
            Controller.await("one is left", () -> jenkins.nodes().split(",").length == 2);
            assertThat(
                            jenkins.process.groovy(
                                    "print org.csanchez.jenkins.plugins.kubernetes.KubernetesProvisioningLimits.get().getGlobalCount('k8s')"))
                    .isEqualTo("1");
        } finally {
            LabKubernetes.kubectl("delete", "quota", "cards");
        }
    }

    @Test
    void aTimeLimitIsNamedAndNotRetried() throws Exception {
        String build = jenkins.build(H100 + "test: { echo 'holding'; sh 'sleep 600' })");
        jenkins.await(build, "holding");

        LabKubernetes.kubectl(
                "patch", "pod", cluster.agents().get(0), "--patch={\"spec\": {\"activeDeadlineSeconds\": 1}}");

        assertThat(jenkins.await(build, "Finished: FAILURE"))
                .containsPattern("ERROR: In lab, pod .* reached its time limit")
                .containsOnlyOnce("Asked lab");
    }

    @Test
    void aRulesPriorityClassAndTheQueueReachThePod() throws Exception {
        String rules =
                "io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration.get().rules.find { it.path == 'urgent' }.priorityClass = ";
        try {
            jenkins.process.groovy(rules + "'missing'");
            String job = jenkins.job("urgent", "gpuNode('sm_90') { container('jnlp') { echo 'holding' }; sleep 600 }");
            assertThat(jenkins.await(jenkins.again(job), "Finished: FAILURE"))
                    .contains("no PriorityClass with name missing");

            jenkins.process.groovy(rules + "'release'");
            jenkins.reconfigure("it.queue = 'ci'");
            jenkins.await(jenkins.again(job), "holding");
            assertThat(LabKubernetes.kubectl("get", "pods", "--output=yaml"))
                    .contains("priorityClassName: release", "kueue.x-k8s.io/queue-name: ci");
        } finally {
            jenkins.process.groovy(rules + "null");
            jenkins.reconfigure("it.queue = null");
        }
    }
}
