package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a pod's status says of its agent. */
record PodReading(Pod pod) {
    private static final Set<String> DISRUPTIONS = Set.of("DisruptionTarget", "TerminationTarget");
    private static final Set<String> NODE_FAILURES =
            Set.of("DeletionByTaintManager", "DeletionByPodGC", "TerminationByKubelet");
    private static final Set<String> NEVER_STARTS =
            Set.of("InvalidImageName", "ErrImageNeverPull", "CreateContainerConfigError");

    private static final Duration TO_MOUNT = Duration.ofMinutes(5);
    private static final Duration TO_PULL = Duration.ofMinutes(30);

    /** @param ending null while there is none */
    private record Fate(Ending ending, String reason) {}

    /** @param exists false for the last that was seen of a pod that has gone. Until then it may have its cards. */
    JobStatus status(boolean exists) {
        Fate fate = fate().orElseGet(() ->
                new Fate(exists ? null : Ending.CANCELLED, waiting().orElse("")));
        JobState state;
        if (!exists) {
            state = JobState.ENDED;
        } else if (isDeleted()
                || exit().isPresent()
                || Set.of("Succeeded", "Failed").contains(phase())) {
            state = JobState.ENDING;
        } else {
            state = phase().equals("Running") ? JobState.RUNNING : JobState.PENDING;
        }
        String name = pod.getMetadata().getName();
        return new JobStatus(
                name,
                name,
                state,
                fate.reason(),
                pod.getSpec().getNodeName(),
                millis(pod.getStatus().getStartTime()),
                exit().map(exit -> millis(exit.getFinishedAt())).orElse(0L),
                fate.ending());
    }

    boolean hasFailed() {
        return exit().filter(exit -> exit.getExitCode() != 0).isPresent();
    }

    private Optional<Fate> fate() {
        String reason = Util.fixNull(pod.getStatus().getReason());
        if (reason.equals("DeadlineExceeded")) {
            return Optional.of(new Fate(Ending.TIME_LIMIT, reason));
        }
        return containers()
                .filter(each -> exitOf(each)
                        .filter(exit -> "OOMKilled".equals(exit.getReason()))
                        .isPresent())
                .findFirst()
                .map(killed -> new Fate(Ending.OUT_OF_MEMORY, "OOMKilled, in the container " + killed.getName()))
                .or(this::disruption)
                .or(this::ownEnd)
                .or(this::failureToStart)
                .or(this::overdue);
    }

    private Optional<Fate> disruption() {
        return pod.getStatus().getConditions().stream()
                .filter(condition -> DISRUPTIONS.contains(condition.getType()) && "True".equals(condition.getStatus()))
                .findFirst()
                .map(condition -> new Fate(
                        NODE_FAILURES.contains(Util.fixNull(condition.getReason()))
                                ? Ending.NODE_FAILED
                                : Ending.PREEMPTED,
                        words(condition.getReason(), condition.getMessage())));
    }

    private Optional<Fate> ownEnd() {
        if (exit().isPresent() && !hasFailed()) {
            return Optional.of(new Fate(Ending.COMPLETED, ""));
        }
        if (phase().equals("Failed") && pod.getStatus().getReason() != null) {
            return Optional.of(new Fate(
                    Ending.FAILED,
                    words(pod.getStatus().getReason(), pod.getStatus().getMessage())));
        }
        // Deleting a pod ends its agent with SIGTERM, or else SIGKILL.
        boolean signalled = exit().stream().allMatch(exit -> exit.getExitCode() == 143 || exit.getExitCode() == 137);
        if (isDeleted() && signalled) {
            return Optional.of(new Fate(Ending.CANCELLED, ""));
        }
        return exit().map(exit -> new Fate(Ending.FAILED, words("exit code " + exit.getExitCode(), exit.getMessage())))
                .or(() -> Optional.of(new Fate(Ending.FAILED, "")).filter(failed -> phase().equals("Failed")));
    }

    /** Kubernetes would try for ever, and keep the cards meanwhile. */
    private Optional<Fate> failureToStart() {
        return waits().filter(wait -> NEVER_STARTS.contains(wait.getReason())
                        || wait.getReason().equals("ImagePullBackOff"))
                .findFirst()
                .map(wait -> new Fate(
                        NEVER_STARTS.contains(wait.getReason()) ? Ending.IMPOSSIBLE : Ending.FAILED,
                        words(wait.getReason(), wait.getMessage())));
    }

    /** Only events would say why, and the kubernetes plugin's role may not list them. */
    private Optional<Fate> overdue() {
        long start = millis(pod.getStatus().getStartTime());
        boolean hasNoSandbox = pod.getStatus().getConditions().stream()
                .anyMatch(condition -> "PodReadyToStartContainers".equals(condition.getType())
                        && "False".equals(condition.getStatus()));
        Duration patience = hasNoSandbox ? TO_MOUNT : TO_PULL;
        String late = hasNoSandbox
                ? "its volumes, such as the store, or its network were not ready"
                : "its containers had not started";
        return phase().equals("Pending") && start > 0 && System.currentTimeMillis() - start > patience.toMillis()
                ? Optional.of(new Fate(
                        Ending.FAILED, late + " after " + patience.toMinutes() + " min; 'kubectl get events' says why"))
                : Optional.empty();
    }

    private Optional<String> waiting() {
        return pod.getStatus().getConditions().stream()
                .filter(condition ->
                        "PodScheduled".equals(condition.getType()) && "False".equals(condition.getStatus()))
                .findFirst()
                .map(condition -> words(condition.getReason(), condition.getMessage()));
    }

    private Stream<ContainerStateWaiting> waits() {
        return containers()
                .flatMap(each -> Stream.ofNullable(each.getState()))
                .flatMap(state -> Stream.ofNullable(state.getWaiting()))
                .filter(wait -> wait.getReason() != null);
    }

    private Stream<ContainerStatus> containers() {
        return Stream.concat(
                pod.getStatus().getInitContainerStatuses().stream(), pod.getStatus().getContainerStatuses().stream());
    }

    /** That of the agent's container. */
    private Optional<ContainerStateTerminated> exit() {
        String agent = pod.getMetadata().getAnnotations().get(AgentPod.CONTAINER_ANNOTATION);
        return containers()
                .filter(each -> each.getName().equals(agent))
                .findFirst()
                .flatMap(PodReading::exitOf);
    }

    private static Optional<ContainerStateTerminated> exitOf(ContainerStatus container) {
        return Optional.ofNullable(container.getState()).map(ContainerState::getTerminated);
    }

    private boolean isDeleted() {
        return pod.getMetadata().getDeletionTimestamp() != null;
    }

    private String phase() {
        return Util.fixNull(pod.getStatus().getPhase());
    }

    private static String words(String reason, @CheckForNull String message) {
        return message == null ? Util.fixNull(reason) : reason + ": " + message;
    }

    private static long millis(@CheckForNull String time) {
        return time == null ? 0 : Math.max(0, Instant.parse(time).toEpochMilli());
    }
}
