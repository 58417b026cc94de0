package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jenkinsci.plugins.scriptsecurity.scripts.ScriptApproval;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.flow.FlowDurabilityHint;
import org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** 200 branches contend for 8 cards, which two agents both see, through aborts, card failures and a restart. */
public class ContentionTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    /** Kept by the branches themselves, apart from the plugin's ledger. */
    static final Set<String> held = ConcurrentHashMap.newKeySet();

    static final List<String> heldTwice = new CopyOnWriteArrayList<>();
    static final List<String> outcomes = new CopyOnWriteArrayList<>();

    public static void enter(String cards) {
        Stream.of(cards.split(",")).filter(card -> !held.add(card)).forEach(heldTwice::add);
    }

    public static void leave(String cards) {
        Stream.of(cards.split(",")).forEach(held::remove);
    }

    public static void ended(String outcome) {
        outcomes.add(outcome);
    }

    @Test
    void noCardIsHeldTwiceAndNoneIsLeftHeld() throws Exception {
        var random = new Random(20261225);
        var machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 8);
        controller.agent("a", machine, 6);
        controller.agent("b", machine, 6);
        String branches = IntStream.range(0, 200)
                .mapToObj(i -> List.of(
                                random.nextInt(4) == 0,
                                random.nextInt(10) == 0 ? 2 + random.nextInt(3) : 1,
                                50 + random.nextInt(400),
                                random.nextInt(12) == 0 ? 1 + random.nextInt(4) : 3600,
                                random.nextInt(12) == 0)
                        .toString())
                .collect(Collectors.joining(",", "[", "]"));
        var job = controller.pipeline("");
        // Otherwise nearly all of the time goes on writing 200 branches to disk after every step.
        job.addProperty(new DurabilityHintJobProperty(FlowDurabilityHint.PERFORMANCE_OPTIMIZED));
        job.setDefinition(new CpsFlowDefinition(
                """
                import %s as Oracle
                def branches = [:]
                %s.eachWithIndex { plan, index ->
                    def (local, count, millis, abortAfterSeconds, fails) = plan
                    def work = {
                        String cards = env.GPU_CI_DEVICES
                        Oracle.enter(cards)
                        try {
                            sleep time: millis, unit: 'MILLISECONDS'
                            if (fails) { error 'kernel crashed' }
                        } finally { Oracle.leave(cards) }
                    }
                    branches["b$index"] = {
                        try {
                            timeout(time: abortAfterSeconds, unit: 'SECONDS') {
                                if (local) { node('a || b') { withGpu(count: count, work) } } else { gpuNode(label: 'a || b', count: count, work) }
                            }
                            Oracle.ended('passed')
                        } catch (InterruptedException e) { Oracle.ended('aborted') } catch (e) { Oracle.ended(e.message) }
                    }
                }
                parallel branches"""
                        .formatted(getClass().getName(), branches),
                false));
        ScriptApproval.get().preapproveAll();
        String id = job.scheduleBuild2(0).waitForStart().getExternalizableId();

        disturbUntil(80, machine, random);
        assertThat(outcomes).hasSizeLessThan(180);
        pauseUntilStill(Run.fromExternalizableId(id));
        assertThat(Cards.leases()).isNotEmpty();
        controller.restart();
        disturbUntil(200, machine, random);

        var run = controller.rule().waitForCompletion(Run.fromExternalizableId(id));
        controller.rule().assertBuildStatusSuccess(run);
        System.out.println(outcomes.stream().collect(Collectors.groupingBy(outcome -> outcome, Collectors.counting())));
        assertThat(heldTwice).isEmpty();
        assertThat(held).isEmpty();
        assertThat(outcomes).hasSize(200).containsOnly("passed", "aborted", "kernel crashed");
        assertThat(Collections.frequency(outcomes, "passed")).isGreaterThan(100);
        Cards.awaitNoneHeldOrWanted();
    }

    /** Pipeline itself fails a build if one of its steps ends at the very moment of shutdown, so none may be in flight. */
    private static void pauseUntilStill(Run<?, ?> run) throws Exception {
        controller.jenkins().doQuietDown();
        controller.rule().waitForMessage("Pausing (Preparing for shutdown)", run);
        await("the build is still", () -> {
            String before = JenkinsRule.getLog(run);
            Thread.sleep(5000);
            return before.equals(JenkinsRule.getLog(run));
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
            await(next + " branches have ended", () -> outcomes.size() >= next);
            machine.lost(card, false);
        }
    }
}
