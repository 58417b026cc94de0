package io.jenkins.plugins.gpuci.plugin.support;

import hudson.EnvVars;
import hudson.ExtensionList;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Result;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.security.ACL;
import hudson.security.ACLContext;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.runner.Description;
import org.jvnet.hudson.test.ChannelShutdownListener;
import org.jvnet.hudson.test.EndOfTestListener;
import org.jvnet.hudson.test.JenkinsRule;

/**
 * One real Jenkins for all the tests of a class, since starting it takes far longer than most of them. Register it in a
 * static field, and set up what the tests share in {@code @BeforeAll}. After each test its builds are ended, a lease or
 * a wait that outlives them fails it, and the {@link Baseline} is put back.
 */
public final class Controller implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private final AtomicInteger names = new AtomicInteger();
    private Description description;
    private Path folder;
    private LoopbackRule rule;
    private ACLContext asSystem;
    private Baseline baseline;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        Class<?> test = context.getRequiredTestClass();
        description = Description.createTestDescription(test.getName(), "toString", test.getAnnotations());
        folder = Files.createTempDirectory("gpu-ci-test");
        start(0);
    }

    /** The test's own calls stay privileged when it turns security on. */
    @Override
    public void beforeEach(ExtensionContext context) {
        asSystem = ACL.as2(ACL.SYSTEM2);
        baseline = new Baseline();
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        try (var privileged = asSystem;
                AutoCloseable whateverHappens = baseline::restore) {
            UnfinishedWork.endBuilds();
            UnfinishedWork.assertNoCardIsHeldOrWanted();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        rule.after();
        Util.deleteRecursive(folder.toFile());
    }

    /** A clean stop and start, with the same home and port. */
    public void restart() throws Exception {
        int port = rule.getURL().getPort();
        // The harness would cut the agents off first. A real Jenkins suspends its builds, and then its agents.
        var listeners = ExtensionList.lookup(EndOfTestListener.class);
        listeners.remove(listeners.get(ChannelShutdownListener.class));
        rule.after();
        start(port);
    }

    /** The same build, as the controller has loaded it since a restart. */
    public static WorkflowRun reloaded(WorkflowRun run) {
        return (WorkflowRun) WorkflowRun.fromExternalizableId(run.getExternalizableId());
    }

    public JenkinsRule rule() {
        return rule;
    }

    public Jenkins jenkins() {
        return rule.jenkins;
    }

    /** A new folder that lasts as long as the controller. */
    public Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, "folder");
    }

    public FakeGpuMachine newMachine() throws IOException {
        return new FakeGpuMachine(newFolder());
    }

    /** A separate agent process that sees the machine's cards. It has no label but those detected. */
    public DumbSlave agent(String name, FakeGpuMachine machine, int executors) throws Exception {
        return agent(name, machine.environment(), executors);
    }

    public DumbSlave agent(String name, Map<String, String> environment, int executors) throws Exception {
        DumbSlave agent =
                new DumbSlave(name, newFolder().toString(), rule.createComputerLauncher(new EnvVars(environment)));
        agent.setNumExecutors(executors);
        jenkins().addNode(agent);
        rule.waitOnline(agent);
        return agent;
    }

    public void removeAgents() throws Exception {
        for (Node agent : jenkins().getNodes()) {
            remove(agent);
        }
    }

    static void remove(Node agent) throws Exception {
        Computer computer = agent.toComputer();
        if (computer != null) {
            computer.disconnect(null).get();
        }
        Jenkins.get().removeNode(agent);
    }

    /** A sandboxed Pipeline job with a name of its own. */
    public WorkflowJob pipeline(String script) throws Exception {
        WorkflowJob job = jenkins().createProject(WorkflowJob.class, "pipeline-" + names.incrementAndGet());
        job.setDefinition(new CpsFlowDefinition(script, true));
        return job;
    }

    /** Has a job take this Jenkinsfile from a repository, which gpuPipeline needs. */
    public WorkflowJob commit(WorkflowJob job, String jenkinsfile) throws Exception {
        return commit(job, jenkinsfile, newFolder());
    }

    /** The same, beside the files of a folder. */
    public WorkflowJob commit(WorkflowJob job, String jenkinsfile, Path project) throws Exception {
        Files.writeString(project.resolve("Jenkinsfile"), jenkinsfile);
        var remotes = GitSCM.createRepoList(GpuCiLibrary.commit(project, newFolder()), null);
        var scm = new GitSCM(remotes, List.of(new BranchSpec("*/main")), null, null, List.of());
        job.setDefinition(new CpsScmFlowDefinition(scm, "Jenkinsfile"));
        return job;
    }

    public WorkflowRun start(String script) throws Exception {
        return pipeline(script).scheduleBuild2(0).waitForStart();
    }

    public WorkflowRun build(Result expected, String script) throws Exception {
        return rule.buildAndAssertStatus(expected, pipeline(script));
    }

    /** Waits for something that Jenkins does in the background. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        if (!happensWithin(Duration.ofMinutes(3), condition)) {
            throw new AssertionError("Timed out waiting until " + what);
        }
    }

    static boolean happensWithin(Duration patience, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                return false;
            }
            Thread.sleep(50);
        }
        return true;
    }

    private void start(int port) throws Exception {
        rule = new LoopbackRule(
                description, Files.createDirectories(folder.resolve("home")).toFile(), port);
        try {
            rule.before();
        } catch (Throwable failure) {
            throw new ExecutionException(failure);
        }
        jenkins().setNumExecutors(0);
    }
}
