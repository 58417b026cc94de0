package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.lease.SharingRules.Limit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What keeps a request waiting. All the words for that are here, each as half a sentence.
 *
 * @param anonymous the same as {@code why}, with no name of a job or folder
 * @param end what would end it, or nothing if it passes by itself
 * @param cause tells one cause from another, and so has no figures
 */
public record Obstacle(String why, String anonymous, String end, String cause) {
    public static final Obstacle NO_AGENT = of("no online agent has what it needs", "such an agent connects");
    public static final Obstacle UNDECLARED = of(
            "no agent has what it needs, and no cloud's template declares those labels",
            "such an agent connects, or a template declares them");
    public static final Obstacle WITHDRAWN = of(LeaseRequest.CARDS_WITHDRAWN, "they are mended or put back");
    public static final Obstacle AGENTS_BUSY = of("matching agents have no free executor", "a build there ends");
    public static final Obstacle CHECKING = of("its cards are being checked", "");
    public static final Obstacle STARTING = of("it is about to start", "");
    static final Obstacle AGENT_LOST = of("its agent is offline", "the agent reconnects");
    static final Obstacle IN_USE = of("matching cards are in use", "their holders give them back");
    static final Obstacle NO_EXECUTOR = of("the agents with free cards have no free executor", "a build there ends");

    private static final int NODES_NAMED = 3;

    public Obstacle(String why, String anonymous, String end) {
        this(why, anonymous, end, end);
    }

    /** @param reasons from {@link NodeAccess#whyClosed} */
    public static Obstacle closed(Stream<String> reasons) {
        return of(reasons.distinct().limit(NODES_NAMED).collect(Collectors.joining("; ")), "builds may start again");
    }

    public static Obstacle executorsKept(Stream<String> nodes) {
        return of(
                "the idle executors of " + nodes.limit(NODES_NAMED).collect(Collectors.joining(", "))
                        + " are kept for builds whose turn comes first",
                "those builds have started and an executor is free");
    }

    /** @param words the objector's own, which may name anything */
    public static Obstacle objection(String words) {
        return new Obstacle(
                words.replaceFirst("\\.$", ""), "Jenkins or another plugin holds it back", "Jenkins lets it start");
    }

    /** @param reason the cluster's own, or empty */
    public static Obstacle queuedIn(String cluster, String job, String reason) {
        return new Obstacle(
                "in " + cluster + ", " + job + " is pending" + (reason.isEmpty() ? "" : " (" + reason + ")"),
                "it is queued in " + cluster,
                reason.isEmpty() ? "" : cluster + " starts it",
                "queued " + reason.replaceAll("\\d", ""));
    }

    public static Obstacle asking(String cluster) {
        return of(cluster + " is being asked for an agent", "");
    }

    public static Obstacle startingIn(String cluster, String job) {
        return of("in " + cluster + ", " + job + " has started", "its agent connects");
    }

    public static Obstacle clusterInTrouble(String cluster, String trouble) {
        String brief = cluster + " takes no job at present";
        return new Obstacle(brief + " (" + trouble + ")", brief, cluster + " takes jobs again");
    }

    /** @param words the cluster's own, for not taking this request's job yet */
    public static Obstacle putOffBy(String cluster, String words) {
        String brief = cluster + " has not taken its job";
        return new Obstacle(brief + " (" + words + ")", brief, cluster + " takes it");
    }

    public static Obstacle clusterFull(String cluster) {
        return of(cluster + " has as many pending jobs as its maxPending allows", "those have started");
    }

    public static Obstacle outrankedIn(String cluster, int priority) {
        return of(
                "a build of priority " + priority + " is queued in " + cluster + " for such cards",
                "that build has started");
    }

    /** No process is named: it may be any job's. */
    static Obstacle occupied(Machine machine, Card card, Occupancy occupancy) {
        return of(
                "other processes hold " + occupancy.usedMiB() + " MiB of " + card.displayName() + " on "
                        + machine.displayName(),
                "they free that memory");
    }

    /** @param rivalsProjectHoldsFewer whether the rival's project holds fewer cards than the waiter's */
    static Obstacle keptFor(Waiter rival, Waiter waiter, boolean rivalsProjectHoldsFewer) {
        String ground;
        if (rival.request.isNested()) {
            ground = "that is inside another lease";
        } else if (rival.priority > waiter.priority) {
            ground = "that has priority " + rival.priority;
        } else if (Waiter.LONGEST_FIRST.compare(rival, waiter) < 0) {
            ground = "that came earlier";
        } else {
            ground = rivalsProjectHoldsFewer ? "whose project holds fewer cards" : "whose turn came first";
        }
        return of(
                "the free cards are kept for a request for "
                        + rival.request.need().cards() + " " + ground,
                "that request has been served and cards are free");
    }

    static Obstacle limitReached(Limit limit, int held) {
        return limited(limit + ", and its builds hold " + held, "those builds give cards back");
    }

    static Obstacle limitKept(Limit limit, int held) {
        return limited(
                limit + ", its builds hold " + held + ", and the rest is kept for a request that is ahead of this one",
                "that request has been served and the limit has room");
    }

    static Obstacle limitNeededByCells(Limit limit) {
        return limited(limit + ", and cells that have started or are ahead of this one need them", "those cells end");
    }

    static Obstacle limitNeededByOthers(Limit limit) {
        return limited(
                limit + ", and builds that hold or have asked for cards need them", "those builds give cards back");
    }

    /** The same, for a waiter that will not be next even when this is over. */
    Obstacle behindPriority(int priority) {
        String ahead = ", and a build of priority " + priority + " is ahead of it";
        return new Obstacle(why + ahead, anonymous + ahead, end + ", after higher priorities have had their turn");
    }

    public boolean isMomentary() {
        return end.isEmpty();
    }

    private static Obstacle limited(String why, String end) {
        return new Obstacle(why, "a rule limits its project's cards", end + ", or the limit is raised");
    }

    private static Obstacle of(String why, String end) {
        return new Obstacle(why, why, end);
    }
}
