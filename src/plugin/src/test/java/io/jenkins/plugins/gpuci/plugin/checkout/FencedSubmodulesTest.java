package io.jenkins.plugins.gpuci.plugin.checkout;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.jenkins.plugins.sshcredentials.impl.BasicSSHUserPrivateKey;
import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.plugins.git.GitSCM;
import hudson.plugins.git.extensions.GitSCMExtension;
import hudson.plugins.git.extensions.impl.SubmoduleOption;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

/** The job's repository is private, on the server {@code home}. The server {@code other} differs only in its port. */
class FencedSubmodulesTest {
    private static final String REFUSAL = "Only the host of the job itself gets its credentials";

    /** Connects nowhere: it notes its arguments and what it would answer a prompt with, and runs the command here. */
    private static final String SSH =
            """
            #!/bin/sh
            [ "$1" = -G ] && exit
            [ "$SSH_ASKPASS" ] && [ "$SSH_ASKPASS_REQUIRE" != never ] && secret=$("$SSH_ASKPASS" Password:)
            echo "$* $secret" >> "$0.calls"
            for command; do :; done
            exec sh -c "$command"
            """;

    @RegisterExtension
    static final Controller controller = new Controller();

    static Path sshCalls;

    @AutoClose
    GitServer home;

    @AutoClose
    GitServer other;

    GitRepository project;

    @BeforeAll
    static void addAgentAndCredentials() throws Exception {
        Path bin = controller.newFolder();
        assertThat(Files.writeString(bin.resolve("ssh"), SSH).toFile().setExecutable(true))
                .isTrue();
        sshCalls = bin.resolve("ssh.calls");
        controller.agent("agent", Map.of("PATH", bin + ":" + System.getenv("PATH")), 1);
        var key = new BasicSSHUserPrivateKey.DirectEntryPrivateKeySource("not a real key");
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .addAll(List.of(
                        new UsernamePasswordCredentialsImpl(
                                CredentialsScope.GLOBAL, "password", "", GitServer.USER, GitServer.PASSWORD),
                        new BasicSSHUserPrivateKey(CredentialsScope.GLOBAL, "key", "git", key, "passphrase", "")));
    }

    @BeforeEach
    void startServers() throws Exception {
        Files.deleteIfExists(sshCalls);
        home = new GitServer(controller.newFolder());
        home.needsLogin = request -> true;
        other = new GitServer(controller.newFolder());
        project = home.create("project");
    }

    /** Commits the child's newest commit as a submodule, named after its folder. */
    static void link(GitRepository parent, GitRepository child, String url) throws Exception {
        String name = child.folder().getFileName().toString();
        Files.createDirectories(parent.folder().resolve(name));
        parent.git("config", "--file=.gitmodules", "submodule." + name + ".path", name);
        parent.git("config", "--file=.gitmodules", "submodule." + name + ".url", url);
        parent.git("update-index", "--add", "--cacheinfo", "160000", child.git("rev-parse", "HEAD"), name);
        parent.git("add", ".gitmodules");
        parent.git("commit", "--message", "Link " + name);
    }

    WorkflowJob job(String steps, GitSCMExtension... extensions) throws Exception {
        project.commit("Jenkinsfile", "@Library('gpu-ci') _\nnode { " + steps + " }");
        WorkflowJob job = controller.pipeline("");
        GitSCM scm = new GitSCM(
                GitSCM.createRepoList(home.url("project"), "password"), null, null, null, List.of(extensions));
        scm.getBranches().get(0).setName("*/master");
        var definition = new CpsScmFlowDefinition(scm, "Jenkinsfile");
        definition.setLightweight(extensions.length > 0);
        job.setDefinition(definition);
        return job;
    }

    WorkflowJob jobThatReads(String files) throws Exception {
        return job("checkoutProject(submodules: true); sh 'cat " + files + "'");
    }

    static String build(WorkflowJob job, Result expected) throws Exception {
        return JenkinsRule.getLog(controller.rule().buildAndAssertStatus(expected, job));
    }

    @Test
    void privateSubmodulesOfTheJobsHostAreCheckedOutAtEveryDepth() throws Exception {
        GitRepository relative = home.create("relative");
        GitRepository open = other.create("open");
        link(relative, home.create("inner"), "../inner");
        link(open, home.create("absolute"), home.url("absolute"));
        link(project, relative, "../relative");
        link(project, open, other.url("open"));
        build(jobThatReads("relative/inner/inner open/absolute/absolute"), Result.SUCCESS);
        assertThat(other.logins).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherHostIsSentNoPassword(boolean nested) throws Exception {
        other.needsLogin = request -> true;
        GitRepository parent = nested ? home.create("outer") : project;
        link(parent, other.create("part"), other.url("part"));
        if (nested) {
            link(project, parent, "../outer");
        }
        String log =
                JenkinsRule.getLog(jobThatReads("project").scheduleBuild2(0).get());
        assertThat(other.logins).isEmpty();
        assertThat(log).contains(REFUSAL, "Finished: FAILURE");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRedirectCarriesNoPassword(boolean afterLogin) throws Exception {
        home.needsLogin = request -> afterLogin;
        other.needsLogin = request -> true;
        home.moved.put("part", other.url("part"));
        link(project, other.create("part"), "../part");
        String log =
                JenkinsRule.getLog(jobThatReads("project").scheduleBuild2(0).get());
        assertThat(other.logins).isEmpty();
        assertThat(log).contains("Finished: FAILURE");
    }

    @Test
    void theProjectsFetchLeavesAloneWhatAnEarlierBuildCloned() throws Exception {
        GitRepository part = other.create("part");
        link(project, part, other.url("part"));
        WorkflowJob job = job("checkoutProject(); sh 'test -e part/part || git submodule update --init'");
        build(job, Result.SUCCESS);

        other.needsLogin = request -> true;
        link(project, part.commit("part", "newer"), other.url("part"));
        build(job, Result.SUCCESS);
        assertThat(other.logins).isEmpty();
    }

    @Test
    void aNestedSubmoduleIsCleanedAndFollowedWhenItMoves() throws Exception {
        GitRepository outer = home.create("outer");
        link(outer, other.create("inner"), other.url("inner"));
        link(project, outer, "../outer");
        WorkflowJob job =
                job("checkoutProject(submodules: true); sh 'cd outer/inner; cat *; mkdir left; touch left/over'");
        build(job, Result.SUCCESS);

        other.needsLogin = request -> true;
        link(outer, home.create("inner").commit("inner", "has moved"), "../inner");
        link(project, outer, "../outer");
        assertThat(build(job, Result.SUCCESS)).contains("has moved");
        assertThat(other.logins).isEmpty();
    }

    @Test
    void aJobMayChooseToSendItsCredentialsEverywhere() throws Exception {
        other.needsLogin = request -> true;
        link(project, other.create("part"), other.url("part"));
        var own = new SubmoduleOption();
        own.setParentCredentials(true);
        build(job("checkoutProject(submodules: true); sh 'cat part/part'", own), Result.SUCCESS);
    }

    @Test
    void sshIsNotGivenThePasswordOfAnHttpRepository() throws Exception {
        GitRepository part = other.create("part");
        link(project, part, "git@127.0.0.1:" + part.folder());
        build(jobThatReads("part/part"), Result.SUCCESS);
        assertThat(sshCalls).content().contains("git-upload-pack").doesNotContain(GitServer.PASSWORD);
    }

    @Test
    void aKeyIsOfferedOnlyToTheJobsHostAndPort() throws Exception {
        GitRepository outer = home.create("relative");
        for (var address : Map.of(
                        "absolute", "ssh://git@LOCALHOST:22", "port", "ssh://localhost:2", "host", "127.0.0.1:")
                .entrySet()) {
            GitRepository part = home.create(address.getKey());
            link(outer, part, address.getValue() + part.folder());
        }
        link(project, outer, "../relative");
        controller.build(
                Result.SUCCESS,
                """
                node {
                    checkout([$class: 'GitSCM', userRemoteConfigs: [[url: 'git@localhost:%s', credentialsId: 'key']],
                        extensions: [[$class: 'FencedSubmodules', update: true]]])
                    sh 'cd relative; cat absolute/absolute port/port host/host'
                }"""
                        .formatted(project.folder()));
        assertThat(Files.readAllLines(sshCalls)).allSatisfy(call -> {
            if (call.contains("/port'") || call.contains("/host'")) {
                assertThat(call).doesNotContain("-i ", "passphrase");
            } else {
                assertThat(call).contains("-i ", "passphrase");
            }
        });
    }

    @Test
    void aSlowSubmoduleHasNoLimitButEndsWithItsBuild() throws Exception {
        var asked = new CompletableFuture<Boolean>();
        var answer = new CompletableFuture<Boolean>();
        other.needsLogin = request -> asked.complete(true) && answer.join();
        link(project, other.create("part"), other.url("part"));
        WorkflowRun run = jobThatReads("part/part").scheduleBuild2(0).waitForStart();
        try {
            Controller.await("git asks for the submodule", asked::isDone);
            controller.rule().waitForMessage("--recursive part # timeout=" + Integer.MAX_VALUE, run);
            run.doStop();
            controller
                    .rule()
                    .assertBuildStatus(Result.ABORTED, controller.rule().waitForCompletion(run));
            Controller.await("git ends", () -> ProcessHandle.current()
                    .descendants()
                    .noneMatch(
                            process -> process.info().commandLine().orElse("").contains(other.url("part"))));
        } finally {
            answer.complete(false);
        }
    }

    @Test
    void aJobsFormDoesNotOfferIt() throws Exception {
        FreeStyleProject job = controller.rule().createFreeStyleProject();
        try (var browser = controller.rule().createWebClient().withJavaScriptEnabled(false)) {
            assertThat(browser.getPage(job, "configure").getWebResponse().getContentAsString())
                    .contains("SubmoduleOption")
                    .doesNotContain("FencedSubmodules");
        }
    }
}
