package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds on every kind of cluster. The schedulers are real; the cards and the compilers are stand-ins. */
@Tag("clusters")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClusterContract {
    static final String H100 = "gpuPipeline(gpus: 1, label: 'sm_90', build: false, ";

    LabCluster cluster;
    LabJenkins jenkins;
    Path folder;

    abstract LabCluster cluster() throws Exception;

    @BeforeAll
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        cluster = cluster();
        jenkins = new LabJenkins(cluster, folder);
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        jenkins.abortAll();
        for (String job : cluster.jobs()) {
            if (!job.startsWith("gpu-ci-")) {
                cluster.remove(job);
            }
        }
        Controller.await("the builds end", () -> jenkins.building() == 0);
        Controller.await("the cluster is empty", () -> cluster.jobs().isEmpty());
        Controller.await(
                "no allocation counts",
                () -> jenkins.cluster().path("allocations").isEmpty());
        Controller.await("the nodes are gone", () -> jenkins.nodes().equals("[login]"));
    }

    @AfterAll
    void stop() {
        jenkins.close();
        cluster.close();
    }

    @Test
    void theReadmesFirstJenkinsfilePassesAndFetchesEachToolchainOnce() throws Exception {
        String job = jenkins.job(null, Manual.examples("groovy").findFirst().orElseThrow());

        String first = jenkins.await(jenkins.again(job), "Finished: SUCCESS");
        String second = jenkins.await(jenkins.again(job), "Finished: SUCCESS");

        assertThat(first.lines().filter(line -> line.contains("Asked lab for 1 x ")))
                .hasSize(3);
        assertThat(first)
                .containsPattern("Evidence for cuda-12.1: .*its tests opened (NVIDIA H100|Tesla T4)")
                .containsPattern("Evidence for rocm-6.0.2: .*its tests opened AMD Instinct MI210")
                .contains("Installing ROCm");
        assertThat(second).doesNotContain("Installing");
        assertThat(workingFolders(second))
                .as("where the cache finds what was compiled")
                .hasSize(3)
                .isEqualTo(workingFolders(first));
    }

    private static Set<String> workingFolders(String log) {
        return log.lines().filter(line -> line.contains("Working in ")).collect(Collectors.toSet());
    }

    @Test
    void aCellGetsTheCountAndTheKindThatItsLabelsMatch() throws Exception {
        String build = jenkins.build("gpuPipeline(cuda: '13', gpus: 2, label: 'vram-40gb-or-more')");

        assertThat(jenkins.await(build, "Finished: SUCCESS"))
                .containsOnlyOnce("Asked lab for ")
                .contains("Asked lab for 2 x NVIDIA H100 80GB HBM3")
                .containsPattern("Leased NVIDIA H100 [^,]*, NVIDIA H100");
    }

    @Test
    void buildOnCompilesWithNoCard() throws Exception {
        String build = jenkins.build(
                "gpuPipeline(cuda: '13', buildOn: 'lab', beforeBuild: { echo \"builder has ${gpuInfo().size()}\" })");

        assertThat(jenkins.await(build, "Finished: SUCCESS"))
                .containsSubsequence(
                        "Asked lab for a node with no card", "builder has 0", "Asked lab for 1 x ", "its tests opened");
    }

    @Test
    void gpuNodeAndDeclarativeRunAsWritten() throws Exception {
        String scripted =
                jenkins.build("gpuNode(label: 'amd', count: 2) { sh 'use-card; echo \"[${LOGIN_SECRET:-}]\"' }");
        String declarative = jenkins.build(
                "pipeline { agent { gpu { label 'nvidia && vram-40gb-or-more'; count 2 } }; stages { stage('a') { steps { sh 'use-card' } } } }");

        assertThat(jenkins.await(scripted, "Finished: SUCCESS"))
                .containsPattern("Leased AMD Instinct MI210 [^,]*, AMD Instinct MI210")
                .contains("\n[]\n")
                .doesNotContain("In lab, ");
        assertThat(jenkins.await(declarative, "Finished: SUCCESS"))
                .containsPattern("Leased NVIDIA H100 [^,]*, NVIDIA H100");
    }

    @ParameterizedTest
    @EnumSource(Port.class)
    void thePortsLinuxCellsRunTheirWorkflowsCommands(Port port) throws Exception {
        var tools = new BuildTools(folder.resolve(port + "-calls"));
        Path programs = tools.installOn(new FakeGpuMachine(folder.resolve(port + "-tools")))
                .bin();
        Path opening = new FakeGpuMachine(folder.resolve(port + "-opening"))
                .program("ctest", "#!/bin/sh\nuse-card >&2\nexec " + programs + "/ctest \"$@\"\n")
                .bin();
        var repository = GitRepository.of(port, folder.resolve(port.id()));
        if (port.hasPlatforms()) {
            repository.commit(
                    "Jenkinsfile",
                    Files.readString(port.jenkinsfile())
                            .replaceFirst("(PLATFORMS', defaultValue: )'[^']*'", "$1'linux'"));
        }
        try {
            jenkins.setVariables("['PATH+TOOLS': '" + opening + ":" + programs + "', GIT_ALLOW_PROTOCOL: 'file']");

            String log = jenkins.await(
                    jenkins.again(jenkins.job(
                            null, port.id(), repository.folder().toUri().toString())),
                    "Finished: ");

            assertThat(log).contains("Running on gpu-ci-lab-", "Finished: SUCCESS");
            assertThat(unquoted(tools.transcript())).isNotEmpty().isSubsetOf(unquoted(port.transcript("linux")));
        } finally {
            jenkins.setVariables("[:]");
        }
    }

    /** The store's path may have a space, and is then quoted. */
    private static List<String> unquoted(List<String> calls) {
        return calls.stream().map(call -> call.replace("'", "")).toList();
    }

    @Test
    void anOrdinaryFailureStaysWhatItWas() throws Exception {
        String log = jenkins.await(jenkins.build(H100 + "test: { sh 'exit 7' })"), "Finished: FAILURE");

        assertThat(log)
                .contains("script returned exit code 7")
                .containsOnlyOnce("Asked lab")
                .doesNotContain("In lab, ");
    }

    @Test
    void whatNothingCouldServeIsToldAndAsksForNothing() throws Exception {
        jenkins.await(
                jenkins.build("gpuNode(label: 'sm_90', count: 5) { }"),
                "No agent or cluster has 5 cards matching 'sm_90': lab has up to 4 x NVIDIA H100");
        jenkins.await(
                jenkins.build("gpuPipeline(cuda: '13', label: 'vram-96gb-or-more')"),
                "No agent has 1 card matching 'vram-96gb-or-more'");

        assertThat(cluster.jobs()).isEmpty();
    }

    @Test
    void aWaitShowsTheSchedulersReasonAndEndsWithAnAbortOrItsOwnLimit() throws Exception {
        cluster.occupy("other", 4, false);
        String aborted = jenkins.build("gpuNode('sm_90') { }");
        jenkins.await(aborted, cluster.shortOfCards());

        assertThat(jenkins.process.json("computer/").path("busyExecutors").asInt())
                .isZero();
        assertThat(jenkins.cluster().at("/allocations/0/state").asText()).isEqualTo("Pending");
        assertThat(jenkins.process.get("gpus/")).contains("NVIDIA H100 80GB HBM3", "sm_90-or-newer", "Pending");
        jenkins.process.post(aborted + "stop", "");
        jenkins.await(aborted, "Finished: ABORTED");
        assertThat(cluster.jobs()).containsExactly("other");

        jenkins.reconfigure("it.maxWait = 1");
        try {
            assertThat(jenkins.await(jenkins.build("gpuNode('sm_90') { }"), "Finished: ABORTED"))
                    .contains("Gave up after waiting 1 min, which is the maxWait of lab");
        } finally {
            jenkins.reconfigure("it.maxWait = 1440");
        }
    }

    @Test
    void aCellsTimeoutCountsOnlyOnceItHasItsAgent() throws Exception {
        cluster.occupy("other", 4, false);
        String build = jenkins.build(H100 + "timeout: 1, test: { sh 'echo has \"begun\"; sleep 600' })");
        jenkins.await(build, cluster.shortOfCards());
        assertThat(cluster.timeLimitOf(cluster.agents().get(0))).isEqualTo(Duration.ofMinutes(6));

        Thread.sleep(Duration.ofSeconds(65).toMillis());
        cluster.remove("other");

        assertThat(jenkins.await(build, "Finished: ABORTED"))
                .containsSubsequence("\nhas begun", "Timeout has been exceeded")
                .containsOnlyOnce("Asked lab");
    }

    @Test
    void aFreePermanentCardGoesFirstAndABusyOneDoesNot() throws Exception {
        jenkins.process.groovy(
                """
                def node = new hudson.slaves.DumbSlave('desk', '%s', new hudson.slaves.JNLPLauncher())
                node.numExecutors = 3
                Jenkins.get().addNode(node)"""
                        .formatted(folder.resolve("desk")));
        try {
            jenkins.process.connect(
                    "desk",
                    new FakeGpuMachine(folder.resolve("desk-machine"))
                            .nvidia(FakeGpuMachine.H100, 1)
                            .environment());
            String first = jenkins.build("gpuNode('sm_90') { echo 'holding'; sleep 600 }");
            assertThat(jenkins.await(first, "holding"))
                    .contains("Running on desk")
                    .doesNotContain("Asked lab");

            assertThat(jenkins.await(jenkins.build(H100 + "test: { sh 'use-card' })"), "Finished: SUCCESS"))
                    .contains("Running on gpu-ci-lab-");

            cluster.occupy("other", 4, false);
            String queued = jenkins.build(H100 + "requireGpuUse: false, test: { echo 'testing' })");
            jenkins.await(queued, cluster.shortOfCards());
            jenkins.process.post(first + "stop", "");
            assertThat(jenkins.await(queued, "Finished: SUCCESS")).contains("Running on desk");
            assertThat(cluster.jobs()).containsExactly("other");
        } finally {
            jenkins.abortAll();
            Controller.await("the builds end", () -> jenkins.building() == 0);
            jenkins.process.post("computer/desk/doDelete", "");
        }
    }

    @Test
    void preemptionIsNamedAndRetried() throws Exception {
        Path again = folder.resolve("preempted");
        String build = jenkins.build(
                H100 + "test: { sh 'use-card; echo has \"begun\"; test -e " + again + " || sleep 600' })");
        jenkins.await(build, "\nhas begun");
        Files.createFile(again);

        cluster.occupy("other", 4, true);
        jenkins.await(build, "was pre-empted");
        cluster.remove("other");

        assertThat(jenkins.await(build, "Finished: SUCCESS"))
                .containsSubsequence("was pre-empted", "Asked lab", "its tests opened");
    }

    @Test
    void aLackOfMemoryIsNamedAndNotRetried() throws Exception {
        String build = jenkins.build(H100 + "test: { sh 'tail /dev/zero' })");

        assertThat(jenkins.await(build, "Finished: FAILURE"))
                .containsPattern("ERROR: In lab, .* ran out of memory")
                .containsOnlyOnce("Asked lab");
    }

    @Test
    void aLimitCountsPendingAllocations() throws Exception {
        cluster.occupy("other", 4, false);
        String build = jenkins.again(jenkins.job(
                "single",
                "parallel([1, 2, 3].collectEntries { [it.toString(), { gpuNode('sm_90') { sh 'use-card' } }] })"));
        jenkins.await(build, "the rule for single allows 1 card");
        jenkins.await(build, cluster.shortOfCards());
        assertThat(cluster.agents()).hasSize(1);

        cluster.remove("other");

        assertThat(mostCardsAtOnce(jobsIn(jenkins.await(build, "Finished: SUCCESS"))))
                .isEqualTo(1);
    }

    private List<LabCluster.Past> jobsIn(String log) throws Exception {
        return cluster.history().stream()
                .filter(job -> job.name().startsWith("gpu-ci-") && log.contains(job.name()))
                .toList();
    }

    private static int mostCardsAtOnce(List<LabCluster.Past> jobs) {
        return jobs.stream()
                .mapToInt(job -> jobs.stream()
                        .filter(other -> !other.asked().isAfter(job.asked())
                                && other.end().isAfter(job.asked()))
                        .mapToInt(LabCluster.Past::cards)
                        .sum())
                .max()
                .orElseThrow();
    }

    @Test
    void aHigherPriorityGoesFirstThoughItCameLast() throws Exception {
        cluster.occupy("other", 3, false);
        cluster.occupy("last", 1, false);
        String many = jenkins.build(
                "parallel((1..12).toList().collectEntries { [it.toString(), { gpuNode('sm_90') { sleep 600 } }] })");
        jenkins.await(many, "as many pending jobs as its maxPending allows");
        Controller.await("ten are pending", () -> cluster.agents().size() == 10);
        String urgent = jenkins.again(jenkins.job("urgent", "gpuNode('sm_90') { sh 'use-card' }"));
        jenkins.await(many, "so that a build of priority 10 goes first");
        Controller.await("the others are withdrawn", () -> cluster.agents().size() == 1);

        cluster.remove("last");

        jenkins.await(urgent, "Finished: SUCCESS");
        jenkins.await(many, "Leased ");
    }

    @Test
    void afterACrashItTakesUpItsOwnAndCancelsOnlyItsOwnOrphans() throws Exception {
        Path go = folder.resolve("go");
        String running = jenkins.build("gpuNode(label: 'sm_90', count: 4) { sh 'echo has \"begun\"; until test -e " + go
                + "; do sleep 1; done; use-card' }");
        jenkins.await(running, "\nhas begun");
        String ours = cluster.agents().get(0);
        String pending = jenkins.build("gpuNode('sm_90') { sh 'use-card' }");
        jenkins.await(pending, cluster.shortOfCards());

        assertThat(jenkins.process.home().resolve("queue.xml"))
                .as("or the pending item's id could be given out again")
                .content()
                .contains("sm_90");
        jenkins.process.kill();
        String orphan = ours.substring(0, ours.lastIndexOf('-')) + "-00000000";
        String foreign = "gpu-ci-lab-0123456789-00000000";
        cluster.imitate(orphan);
        cluster.imitate(foreign);
        jenkins.start();
        Controller.await("the orphan is cancelled", () -> !cluster.jobs().contains(orphan));
        Files.createFile(go);

        assertThat(jenkins.await(running, "Finished: SUCCESS")).containsOnlyOnce("Asked lab");
        assertThat(jenkins.await(pending, "Finished: SUCCESS")).containsOnlyOnce("Asked lab");
        assertThat(cluster.running()).contains(foreign);
        cluster.remove(foreign);
    }

    @Test
    void fortyTroubledBuildsLeaveNothingKeepTheirLimitAndAreChargedTruly() throws Exception {
        var random = new Random(22);
        int earlier = cluster.history().size();
        List<String> jobs = List.of(
                jenkins.job("limited", H100 + "test: { sh 'use-card 4' })"),
                jenkins.job("limited", "gpuNode(label: 'sm_90', count: 2) { sh 'use-card 4' }"));
        List<String> builds = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            builds.add(jenkins.again(jobs.get(i % 4 / 3)));
        }

        for (int round = 0; round < 16 && jenkins.building() > 0; round++) {
            Thread.sleep(5_000 + random.nextInt(10_000));
            List<String> agents = cluster.agents();
            if (round == 7) {
                jenkins.process.kill();
                jenkins.start();
            } else if (round % 4 == 1) {
                cluster.occupy("other", 4, true);
                Controller.await("they are pre-empted", () -> cluster.running().contains("other"));
                cluster.remove("other");
            } else if (round % 4 == 2 && !agents.isEmpty()) {
                cluster.remove(agents.get(random.nextInt(agents.size())));
            } else {
                for (JsonNode allocation : jenkins.cluster().path("allocations")) {
                    jenkins.process.post(allocation.at("/build/url").asText() + "stop", "");
                }
            }
        }
        for (int left = jenkins.building(); left > 0; left = jenkins.building()) {
            int before = left;
            Controller.await("another build ends", () -> jenkins.building() < before);
        }

        Controller.await(
                "the cluster is empty",
                () -> cluster.jobs().isEmpty()
                        && jenkins.cluster().path("allocations").isEmpty());
        List<LabCluster.Past> past = cluster.history().stream()
                .skip(earlier)
                .filter(job -> job.name().startsWith("gpu-ci-"))
                .toList();
        Map<String, Integer> results = new TreeMap<>();
        for (String build : builds) {
            results.merge(jenkins.process.json(build).path("result").asText(), 1, Integer::sum);
        }
        double held = jenkins.process.json("gpus/usage/").path("projects").findParents("name").stream()
                .filter(project -> project.path("name").asText().equals("limited"))
                .mapToDouble(project -> project.path("heldHours").asDouble() * 3600)
                .sum();
        long clusters = past.stream().mapToLong(LabCluster.Past::cardSeconds).sum();
        System.out.printf(
                "%s in %d allocations; %.0f card-seconds charged, %d by the cluster%n",
                results, past.size(), held, clusters);
        assertThat(results).containsKeys("SUCCESS", "ABORTED");
        assertThat(mostCardsAtOnce(past)).isEqualTo(3);
        assertThat(held).isCloseTo(clusters, withinPercentage(5));
    }
}
