package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.ExtensionList;
import hudson.FilePath;
import hudson.model.Items;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.RemotingDiagnostics;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jenkinsci.plugins.scriptsecurity.scripts.ScriptApproval;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.flow.FlowDurabilityHint;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * 200 branches of ten builds contend for 8 cards, which two agents both see, through aborts, card failures, a restart,
 * moved jobs and hard kills. The judge is a file lock for each card, which the holder's shell takes and whatever it
 * leaves behind inherits.
 */
public class ContentionTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final List<String> outcomes = new CopyOnWriteArrayList<>();

    static final String HOLD =
            """
            cd "${0%/*}"
            descriptor=3
            for card in $(echo "$GPU_CI_DEVICES" | tr , ' '); do
                eval "exec $descriptor>$card.lock"
                flock --nonblock $descriptor || echo "$card $BUILD_TAG" >> held-twice
                descriptor=$((descriptor + 1))
            done
            echo "$2" >> holds
            case $2 in
            detached) nohup setsid sleep 600 >/dev/null 2>&1 & ;;
            stubborn) (trap '' TERM; exec sleep 600) & ;;
            esac
            sleep "$1"
            """;

    static final long USUAL_PATIENCE = ExecutorStepExecution.TIMEOUT_WAITING_FOR_NODE_MILLIS;

    /** A test's usual 15 seconds are too few for the agents to return while ten builds resume. */
    @BeforeAll
    static void bePatient() {
        ExecutorStepExecution.TIMEOUT_WAITING_FOR_NODE_MILLIS = 90_000;
    }

    @AfterAll
    static void beAsUsual() {
        ExecutorStepExecution.TIMEOUT_WAITING_FOR_NODE_MILLIS = USUAL_PATIENCE;
    }

    public static void ended(String outcome) {
        outcomes.add(outcome);
    }

    @Test
    void noCardIsHeldTwiceAndNoneIsLeftHeld() throws Exception {
        var random = new Random(20261225);
        var machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 8);
        // A hard kill gives no executor back.
        controller.agent("a", machine, 14);
        controller.agent("b", machine, 14);
        Path hold = Files.writeString(controller.newFolder().resolve("hold.sh"), HOLD);
        for (int i = 0; i < 10; i++) {
            contender(hold, random).scheduleBuild2(0).waitForStart();
        }

        disturbUntil(60, machine, random);
        killAHolder();
        pauseUntilStill(hold);
        assertThat(Cards.leases()).isNotEmpty();
        controller.restart();
        disturbUntil(80, machine, random);
        var folder = controller.jenkins().createProject(Folder.class, "moved");
        for (WorkflowRun run : running().toList()) {
            Items.move(run.getParent(), folder);
        }
        ExtensionList.lookupSingleton(LeaseSweeper.class).execute(TaskListener.NULL);
        disturbUntil(110, machine, random);
        killAHolder();
        disturbUntil(160, machine, random);
        for (WorkflowRun run : running().toList()) {
            controller.rule().waitForCompletion(run);
        }
        Cards.awaitNoneHeldOrWanted();

        System.out.println(outcomes.stream().collect(Collectors.groupingBy(outcome -> outcome, Collectors.counting())));
        assertThat(hold.resolveSibling("held-twice")).doesNotExist();
        assertThat(Files.readAllLines(hold.resolveSibling("holds")))
                .contains("detached", "stubborn")
                .hasSizeGreaterThan(120);
        assertThat(outcomes).containsOnly("passed", "aborted", "kernel crashed");
        assertThat(builds().map(Run::getResult))
                .filteredOn(Result.SUCCESS::equals)
                .hasSize(8);
        for (int card = 0; card < 8; card++) {
            var lock = new ProcessBuilder(
                    "flock",
                    "--nonblock",
                    hold.resolveSibling(machine.nvidiaId(card) + ".lock").toString(),
                    "true");
            assertThat(lock.start().waitFor()).as("card %d is clean", card).isZero();
        }
    }

    @Test
    void cellsKeepToTheirLimitsThroughARestart() throws Exception {
        controller.agent("cards", controller.newMachine().nvidia(FakeGpuMachine.A100, 3), 5);
        controller.agent("builder", controller.newMachine(), 1);
        var cells = new ContendingCells(
                controller.newFolder(), script -> RemotingDiagnostics.executeGroovy(script, FilePath.localChannel));
        cells.startAndHold();
        controller.restart();
        cells.finishAndJudge();
    }

    private static WorkflowJob contender(Path hold, Random random) throws Exception {
        String branches = IntStream.range(0, 20)
                .mapToObj(i -> List.of(
                                random.nextInt(4) == 0,
                                random.nextInt(10) == 0 ? 2 + random.nextInt(3) : 1,
                                "'0.%d %s'"
                                        .formatted(
                                                1 + random.nextInt(4),
                                                random.nextInt(5) > 0
                                                        ? "clean"
                                                        : random.nextInt(4) > 0 ? "detached" : "stubborn"),
                                random.nextInt(12) == 0 ? 1 + random.nextInt(4) : 3600,
                                random.nextInt(12) == 0)
                        .toString())
                .collect(Collectors.joining(",", "[", "]"));
        var job = controller.pipeline("");
        // Otherwise nearly all of the time goes on writing the branches to disk after every step.
        job.addProperty(new DurabilityHintJobProperty(FlowDurabilityHint.PERFORMANCE_OPTIMIZED));
        job.setDefinition(new CpsFlowDefinition(
                """
                import %s as Tally
                def branches = [:]
                %s.eachWithIndex { plan, index ->
                    def (local, count, arguments, abortAfterSeconds, fails) = plan
                    def work = {
                        sh "sh %s $arguments"
                        if (fails) { error 'kernel crashed' }
                    }
                    branches["b$index"] = {
                        try {
                            timeout(time: abortAfterSeconds, unit: 'SECONDS') {
                                if (local) { node('a || b') { withGpu(count: count, work) } } else { gpuNode(label: 'a || b', count: count, work) }
                            }
                            Tally.ended('passed')
                        } catch (InterruptedException e) { Tally.ended('aborted') } catch (e) { Tally.ended(e.message) }
                    }
                }
                parallel branches"""
                        .formatted(ContentionTest.class.getName(), branches, hold),
                false));
        ScriptApproval.get().preapproveAll();
        return job;
    }

    private static Stream<WorkflowRun> builds() {
        return controller.jenkins().getAllItems(WorkflowJob.class).stream().map(WorkflowJob::getLastBuild);
    }

    private static Stream<WorkflowRun> running() {
        return builds().filter(Run::isBuilding);
    }

    private static String whoWaitsForWhat() {
        Leases leases = Leases.get();
        return Stream.of(
                        Leases.view().leases().stream()
                                .map(lease -> lease.owner() + " holds "
                                        + lease.cards().size() + " for " + lease.id() + " " + leases.handOverOf(lease)),
                        Leases.view().requests().stream()
                                .map(request -> request.owner() + " wants " + request.need() + " "
                                        + Leases.view().obstacle(request.id())),
                        Stream.of(controller.jenkins().getQueue().getItems())
                                .map(item -> item.task + " " + item.getWhy()))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }

    private static void killAHolder() throws Exception {
        await("a holder is killed", () -> {
            var holder = running()
                    .filter(run -> Cards.leases().stream()
                            .anyMatch(lease -> lease.owner().equals(run.getExternalizableId())))
                    .findFirst();
            holder.ifPresent(WorkflowRun::doKill);
            return holder.isPresent();
        });
    }

    /** Pipeline itself fails a build if one of its steps ends at the very moment of shutdown, and the harness kills running scripts, so none may be in flight. */
    private static void pauseUntilStill(Path hold) throws Exception {
        controller.jenkins().doQuietDown();
        await("the builds are still", () -> {
            long before = running().mapToLong(run -> run.getLogText().length()).sum();
            Thread.sleep(5000);
            return before
                            == running()
                                    .mapToLong(run -> run.getLogText().length())
                                    .sum()
                    && ProcessHandle.allProcesses()
                            .flatMap(process -> process.info().commandLine().stream())
                            .noneMatch(
                                    line -> line.matches(".*" + hold.getParent().getParent() + "/.*/script.sh.*"));
        });
    }

    /** After every few branches, a card falls off the bus in place of the last one, and a running branch is aborted. */
    private static void disturbUntil(int ended, FakeGpuMachine machine, Random random) throws Exception {
        while (outcomes.size() < ended) {
            int card = random.nextInt(8);
            machine.lost(card, true);
            var computers =
                    Stream.of("a", "b").map(controller.jenkins()::getComputer).toList();
            computers.forEach(Prober.get()::probe);
            computers.get(random.nextInt(2)).getExecutors().stream()
                    .filter(executor -> executor.getAsynchronousExecution() != null)
                    .findFirst()
                    .ifPresent(executor -> executor.interrupt(Result.ABORTED));
            int next = Math.min(ended, outcomes.size() + 12);
            assertThatCode(() -> await(next + " branches have ended", () -> outcomes.size() >= next))
                    .as(ContentionTest::whoWaitsForWhat)
                    .doesNotThrowAnyException();
            machine.lost(card, false);
        }
    }
}
