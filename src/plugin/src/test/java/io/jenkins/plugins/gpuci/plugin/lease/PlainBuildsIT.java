package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds that want no card, in every state of the queue. Each test disturbs Jenkins, and all of them must then pass. */
class PlainBuildsIT {
    static final Set<String> EVERY_STATE = Set.of(
            "blocked-freestyle=BlockedItem",
            "buildable-freestyle=BuildableItem",
            "buildable-pipeline=BuildableItem",
            "running=BlockedItem",
            "waiting-freestyle=WaitingItem",
            "waiting-pipeline=WaitingItem");

    static JenkinsProcess jenkins;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        jenkins = new JenkinsProcess(folder);
        jenkins.start(Map.of());
        jenkins.groovy("Jenkins.get().numExecutors = 1; Jenkins.get().labelString = 'cpu'; Jenkins.get().save()");
    }

    @AfterAll
    static void stop() {
        jenkins.close();
    }

    @BeforeEach
    void fillTheQueue() throws Exception {
        jenkins.groovy(
                """
                import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition
                import org.jenkinsci.plugins.workflow.job.*
                def jenkins = Jenkins.get()
                jenkins.items*.delete()
                ['running', 'buildable-pipeline', 'waiting-pipeline'].each { name ->
                    def job = jenkins.createProject(WorkflowJob, name)
                    job.definition = new CpsFlowDefinition(
                        'node("cpu") { if (BUILD_TAG == "jenkins-running-1") { input id: "Go", message: "full" } }', true)
                    job.concurrentBuild = false
                }
                ['buildable', 'blocked', 'waiting'].each { jenkins.createProject(FreeStyleProject, it + '-freestyle') }
                jenkins.getItem('buildable-freestyle').publishersList.add(new hudson.tasks.BuildTrigger('blocked-freestyle', true))
                jenkins.getItem('blocked-freestyle').blockBuildWhenUpstreamBuilding = true
                jenkins.rebuildDependencyGraph()
                jenkins.getItem('running').scheduleBuild2(0)""");
        jenkins.awaitLog("job/running/1/", "full");
        jenkins.groovy(
                """
                ['buildable-freestyle', 'buildable-pipeline', 'blocked-freestyle', 'running', 'waiting-freestyle', 'waiting-pipeline']
                    .each { Jenkins.get().getItem(it).scheduleBuild2(it.startsWith('waiting') ? 3600 : 0) }""");
        Controller.await("the queue has every state", () -> queue().equals(EVERY_STATE));
    }

    @AfterEach
    void everyBuildPasses() throws Exception {
        // After a restart the others may have had the executor before the running build took it back.
        assertThat(queue())
                .contains("running=BlockedItem", "waiting-freestyle=WaitingItem", "waiting-pipeline=WaitingItem");
        jenkins.post("job/running/1/input/Go/proceedEmpty", "");
        jenkins.groovy(
                "['waiting-freestyle', 'waiting-pipeline'].each { Jenkins.get().getItem(it).scheduleBuild2(0) }");
        for (String build : List.of(
                "running/1",
                "running/2",
                "buildable-pipeline/1",
                "buildable-freestyle/1",
                "blocked-freestyle/1",
                "waiting-pipeline/1",
                "waiting-freestyle/1")) {
            assertThat(jenkins.awaitLog("job/" + build + "/", "Finished: SUCCESS"))
                    .doesNotContain("Waiting for its build", "card");
        }
        Controller.await("Jenkins is idle", () -> jenkins.groovy(
                        "print Jenkins.get().queue.empty && Jenkins.get().toComputer().idle")
                .equals("true"));
    }

    static Set<String> queue() throws Exception {
        return Set.copyOf(jenkins.groovy(
                        "Jenkins.get().queue.items.each { println it.task.ownerTask.name + '=' + it.class.simpleName }; null")
                .lines()
                .toList());
    }

    @Test
    void aRestart() throws Exception {
        jenkins.stop();
        jenkins.start(Map.of());
        jenkins.awaitLog("job/running/1/", "Ready to run");
    }

    @Test
    void aCrashThatDamagesOurFiles() throws Exception {
        jenkins.groovy("Jenkins.get().queue.save()");
        jenkins.kill();
        Files.writeString(jenkins.home().resolve("gpu-ci-leases.json"), "{\"format\":1,\"leases\":[{\"id");
        jenkins.start(Map.of());
        jenkins.awaitLog("job/running/1/", "Ready to run");
    }

    @Test
    void aReload() throws Exception {
        assertThat(jenkins.groovy("Jenkins.get().reload(); print 'reloaded'")).isEqualTo("reloaded");
        assertThat(queue()).isEqualTo(EVERY_STATE);
    }

    @Test
    void aQuietDownThatIsCancelled() throws Exception {
        jenkins.post("quietDown", "");
        jenkins.groovy("Jenkins.get().queue.maintain()");
        assertThat(jenkins.json("queue/").findValuesAsText("why")).noneMatch(why -> why.contains("card"));
        jenkins.post("cancelQuietDown", "");
    }
}
