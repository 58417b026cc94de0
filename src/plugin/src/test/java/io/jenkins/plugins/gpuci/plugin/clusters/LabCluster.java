package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Command;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** One of the schedulers of {@code test/clusters/lab}, as its own administrator sees it. Each has 4 H100s and 2 MI210s. */
abstract class LabCluster implements AutoCloseable {
    static final String ADDRESS = "10.99.0.1";

    /** By the scheduler's own clock. A job that never got its cards has no start. */
    record Past(String name, int cards, Instant asked, Instant start, Instant end) {
        long cardSeconds() {
            return start == null ? 0 : cards * Duration.between(start, end).toSeconds();
        }
    }

    final Path lab = Path.of(System.getenv("GPU_CI_LAB"));

    /** Its entry in {@code gpuClusters}, as the cluster {@code lab}. */
    abstract String settings(Path folder) throws Exception;

    /** Further entries of configuration as code under {@code jenkins}, and at its top. */
    abstract String jenkinsSettings(URI jenkins) throws Exception;

    abstract String otherSettings() throws Exception;

    abstract Map<String, String> loginVariables();

    /** The names of those that have or await cards. */
    abstract List<String> jobs() throws Exception;

    abstract List<String> running() throws Exception;

    /** Starts a job that is not gpu-ci's, and has H100s until it is removed. */
    abstract void occupy(String name, int cards, boolean preempting) throws Exception;

    /** Starts one that looks like an agent's. */
    abstract void imitate(String agent) throws Exception;

    abstract void remove(String name) throws Exception;

    abstract Duration timeLimitOf(String name) throws Exception;

    abstract List<Past> history() throws Exception;

    /** How it says that there are too few free cards. */
    abstract String shortOfCards();

    List<String> agents() throws Exception {
        return jobs().stream().filter(name -> name.startsWith("gpu-ci-")).toList();
    }

    @Override
    public void close() {}

    static String run(String... command) throws Exception {
        var result = new Command(List.of(command), System.getenv(), Duration.ofMinutes(2)).run();
        assertThat(result.status()).as(result.output()).isZero();
        return result.output().strip();
    }
}
