package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.SlurmGrant;
import io.jenkins.plugins.gpuci.engine.card.SlurmJob;
import io.jenkins.plugins.gpuci.engine.card.spi.VisibleDevices;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps an agent in a Slurm job to that job's cards. Without a device cgroup, the drivers show it other jobs' too. */
final class SlurmCards {
    private static final String WHOLE_NODE = "GPU_CI_WHOLE_NODE";

    private final Host host;
    private final String job;
    private final int given;
    private final List<String> problems;

    private SlurmCards(Host host, String job, List<String> problems) {
        this.host = host;
        this.job = job;
        this.problems = new ArrayList<>(problems);
        // Not SLURM_JOB_GPUS, which a step or a job with no card inherits from the job that started it.
        this.given = host.variable("SLURM_GPUS_ON_NODE")
                .filter(VisibleDevices.INDEX.asMatchPredicate())
                .map(Integer::valueOf)
                .orElse(0);
    }

    /** Outside a job, all that was found. */
    static Detection among(Detection found, Host host) {
        Optional<String> job = SlurmJob.idAround(host);
        if (job.isEmpty() || found.cards().isEmpty()) {
            return found;
        }
        SlurmCards slurm = new SlurmCards(host, job.get(), found.problems());
        List<Card> own = slurm.own(found.cards());
        SlurmGrant grant = slurm.grant();
        return new Detection(own, slurm.problems).map(card -> card.with(grant));
    }

    /** Cards that no mask names are the job's only if there are no more of them than it was given. */
    private List<Card> own(List<Card> cards) {
        List<Card> named = cards.stream().filter(this::isNamedByMask).toList();
        boolean accountedFor = given > 0 && cards.stream().filter(Card::usable).count() <= given;
        if (named.equals(cards)
                || accountedFor
                || host.variable(WHOLE_NODE).filter(Boolean::parseBoolean).isPresent()) {
            return cards;
        }
        problems.add("Slurm gave job " + job + " " + (given == 0 ? "none" : given) + " of the " + cards.size()
                + " cards that it can see, so those that no mask names may be other jobs' and are not offered."
                + " Ask for cards with --gres, or set " + WHOLE_NODE + "=true if the job has its node to itself");
        return named;
    }

    private boolean isNamedByMask(Card card) {
        return CardVendors.of(card).vocabulary().masks().stream()
                .filter(VisibleDevices.MASKS::contains)
                .anyMatch(mask -> !host.variable(mask).orElse("").isEmpty());
    }

    private SlurmGrant grant() {
        return new SlurmGrant(
                job + "/" + host.variable("SLURMD_NODENAME").orElseThrow(),
                given,
                SlurmGrant.MASKS.stream()
                        .filter(host.environment()::containsKey)
                        .toList(),
                given > 1 ? taskProlog() : null);
    }

    private String taskProlog() {
        try {
            return TaskProlog.install(host);
        } catch (IOException e) {
            problems.add("srun in a lease will see all of the job's cards. Set GPU_CI_HOME to a folder where the agent"
                    + " can write and run a task prolog: " + e.getMessage());
            return null;
        }
    }
}
