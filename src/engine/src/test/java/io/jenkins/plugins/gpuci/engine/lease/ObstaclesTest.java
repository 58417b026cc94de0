package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.on;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.queued;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class ObstaclesTest {
    final SimulatedNodeAccess agents = new SimulatedNodeAccess(2, node -> 2);
    final Scheduler scheduler = agents.scheduler;

    record LabelOfLostCard(String node) implements LeaseRequest.NodeFilter {
        @Override
        public boolean allows(String other) {
            return false;
        }

        @Override
        public boolean allowsOnceMended(String other) {
            return node.equals(other);
        }
    }

    String obstacleOf(LeaseRequest request) {
        scheduler.enqueue(request);
        agents.start(request.id());
        return scheduler.obstacle(request.id()).map(Obstacle::why).orElse("none");
    }

    static LeaseRequest placed(String id, LeaseRequest.NodeFilter placement) throws Exception {
        return new LeaseRequest(id, "secret/job#1", Need.of("gpu", 1), placement, 0, Enclosure.NONE, false, false);
    }

    @Test
    void aFaultyCardIsBlamedThoughItsNodeHasLostItsLabels() throws Exception {
        var broken = machine("a", 8).cards().get(0).withFault("off the bus");
        scheduler.put(new Machine("a", List.of(broken), Set.of(), 1));
        assertThat(obstacleOf(placed("here", new LabelOfLostCard("a")))).isEqualTo(LeaseRequest.CARDS_WITHDRAWN);
        assertThat(obstacleOf(placed("elsewhere", new LabelOfLostCard("b"))))
                .isEqualTo("no online agent has what it needs");
    }

    @Test
    void aClosedNodeIsBlamedOnlyByThoseWhoHaveNoOtherAndNeedAnExecutor() throws Exception {
        scheduler.put(machine("a", 40));
        scheduler.put(machine("b", 8));
        agents.closed.put("a", "a is temporarily offline");
        assertThat(obstacleOf(on("b", "holder-b", 1))).isEqualTo("none");
        assertThat(obstacleOf(queued("large", "vram-40gb-or-more", 1))).isEqualTo("a is temporarily offline");
        assertThat(obstacleOf(queued("any", "gpu", 1))).isEqualTo("matching cards are in use");
        assertThat(obstacleOf(on("a", "holder-a", 1))).isEqualTo("none");
        assertThat(obstacleOf(on("a", "next", 1))).isEqualTo("matching cards are in use");
    }

    @Test
    void aRuleNamesItsFolderOnlyToThoseWhoKnowTheJob() throws Exception {
        scheduler.put(machine("a", 8, 8));
        scheduler.follow(new SharingRules(Map.of("secret", 1), Map.of()));
        assertThat(obstacleOf(placed("first", node -> true))).isEqualTo("none");
        assertThat(obstacleOf(placed("second", node -> true))).contains("secret");
        assertThat(scheduler.obstacle("second").map(Obstacle::anonymous)).contains("a rule limits its project's cards");
    }

    @Test
    void aLaterRequestThatOvertakesIsNotCalledEarlier() throws Exception {
        scheduler.put(machine("a", 8, 8));
        scheduler.follow(new SharingRules(Map.of(), Map.of("release", 10)));
        obstacleOf(on("a", "first", 1));
        obstacleOf(on("a", "second", 1));
        LeaseRequest early = on("a", "early", 1);
        assertThat(obstacleOf(early)).isEqualTo("matching cards are in use");
        obstacleOf(on("a", "fairer", 2).ownedBy("other#1"));
        obstacleOf(on("a", "urgent", 2).ownedBy("release#1"));
        assertThat(obstacleOf(early)).isEqualTo("matching cards are in use, and a build of priority 10 is ahead of it");

        scheduler.release("first");
        assertThat(obstacleOf(early))
                .isEqualTo("the free cards are kept for a request for 2 cards that has priority 10");
        scheduler.refuse("urgent", new CancellationException());
        assertThat(obstacleOf(early)).endsWith("a request for 2 cards whose project holds fewer cards");
    }

    @Test
    void aPriorityIsNotBlamedThatWantsOtherCards() throws Exception {
        scheduler.put(machine("a", 8, 80));
        scheduler.follow(new SharingRules(Map.of(), Map.of("release", 10)));
        obstacleOf(on("a", "both", 2));
        obstacleOf(queued("urgent", "vram-80gb-or-more", 1).ownedBy("release#1"));
        assertThat(obstacleOf(queued("small", "!vram-80gb-or-more", 1))).isEqualTo("matching cards are in use");
    }

    @Test
    void aLimitThatKeepsItsSecondCardForAPairSaysSo() throws Exception {
        scheduler.put(machine("a", 8, 8, 8, 8));
        scheduler.follow(new SharingRules(Map.of("job", 2), Map.of()));
        obstacleOf(on("a", "holder", 1));
        assertThat(obstacleOf(on("a", "pair", 2))).isEqualTo("the rule for job allows 2 cards, and its builds hold 1");
        assertThat(obstacleOf(on("a", "single", 1)))
                .isEqualTo("the rule for job allows 2 cards, its builds hold 1, "
                        + "and the rest is kept for a request that is ahead of this one");
    }
}
