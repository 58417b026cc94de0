package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.Items;
import hudson.model.Result;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class SharingTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static JenkinsRule j;

    @BeforeAll
    static void connect() throws Exception {
        j = controller.rule();
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 2), 8);
    }

    static void configure(String rules) throws Exception {
        Path file = Files.writeString(
                controller.newFolder().resolve("jenkins.yaml"), "unclassified: {gpuSharing: {rules: " + rules + "}}");
        ConfigurationAsCode.get().configure(file.toString());
    }

    static WorkflowRun start(Folder folder, String name, String script) throws Exception {
        var job = folder.createProject(WorkflowJob.class, name);
        job.setDefinition(new CpsFlowDefinition(script, true));
        return job.scheduleBuild2(0).waitForStart();
    }

    static List<String> waiting() {
        return Leases.view().requests().stream().map(LeaseRequest::owner).toList();
    }

    @Test
    void aProjectThatHoldsNothingGoesBeforeTheBranchesOfOneThatDoes() throws Exception {
        var folder = controller.jenkins().createProject(Folder.class, "busy");
        var branches = new ArrayList<WorkflowRun>();
        for (int i = 0; i < 4; i++) {
            branches.add(start(folder, "branch" + i, "gpuNode { semaphore 'branch' }"));
        }
        await("two wait", () -> Cards.leases().size() == 2 && waiting().size() == 2);
        var small = controller.start("gpuNode { echo 'my turn'; semaphore 'small' }");
        await("three wait", () -> waiting().size() == 3);
        assertThat(waiting()).first().isEqualTo(small.getExternalizableId());

        SemaphoreStep.success("branch/1", null);
        j.waitForMessage("my turn", small);
        assertThat(waiting()).hasSize(2);
        SemaphoreStep.success("small/1", null);
        for (int i = 2; i <= 4; i++) {
            SemaphoreStep.success("branch/" + i, null);
        }
        for (var branch : branches) {
            j.assertBuildStatusSuccess(j.waitForCompletion(branch));
        }
    }

    @Test
    void aLimitHoldsInAnyCaseAndIsNamedAndFollowsAMove() throws Exception {
        configure("[{path: Research, maxCards: 1}, {path: RESEARCH/release, priority: 10}]");
        var folder = controller.jenkins().createProject(Folder.class, "research");
        var large = start(folder, "large", "gpuNode(count: 2) {}");
        j.assertLogContains(
                "the rule for research allows 1 card", j.assertBuildStatus(Result.FAILURE, j.waitForCompletion(large)));

        Path go = controller.newFolder().resolve("go");
        var holder = start(folder, "holder", "gpuNode { sh 'until [ -e " + go + " ]; do sleep 0.1; done' }");
        j.waitForMessage("+ sleep", holder);
        var nightly = start(folder, "nightly", "node('agent') { withGpu {} }");
        j.waitForMessage("the rule for research allows 1 card, and its builds hold 1", nightly);
        var release = start(folder, "release", "gpuNode {}");
        Cards.awaitQueued("the rule for research");
        assertThat(waiting()).containsExactly("research/release#1", "research/nightly#1");

        Items.move(folder, controller.jenkins().createProject(Folder.class, "lab"));
        assertThat(new SharingConfiguration().getRules())
                .extracting("path")
                .containsExactly("lab/research", "lab/research/release");
        Cards.awaitQueued("the rule for lab/research");
        controller.build(Result.SUCCESS, "gpuNode {}");
        assertThat(waiting()).containsExactly("lab/research/release#1", "lab/research/nightly#1");
        Files.createFile(go);
        for (var run : List.of(holder, release, nightly)) {
            j.assertBuildStatusSuccess(j.waitForCompletion(run));
        }
    }

    @Test
    void rulesOutlastTheFormAndBadOnesChangeNothing() throws Exception {
        configure("[{path: ' /a/ ', maxCards: 4}, {path: a » b, priority: -1}]");
        j.configRoundtrip();
        assertThatThrownBy(() -> configure("[{path: a}, {path: A/}]"))
                .rootCause()
                .hasMessageContaining("two rules for A");
        assertThatThrownBy(() -> configure("[{path: a, maxCards: -1}]"))
                .rootCause()
                .hasMessageContaining("0 or more");
        assertThat(SharingConfiguration.get().getRules())
                .extracting("path", "maxCards", "priority")
                .containsExactly(tuple("a", 4, null), tuple("a/b", null, -1));
    }
}
