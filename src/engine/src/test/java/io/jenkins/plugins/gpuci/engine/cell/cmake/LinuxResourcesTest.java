package io.jenkins.plugins.gpuci.engine.cell.cmake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinuxResourcesTest {
    /** On 64 cores, with 128 GB of which 100 are available. The files are under /sys/fs/cgroup. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            0::/a/b                | a/b/cpu.max:max 100000; a/b/memory.max:max                                   | false | 1 | 50
            0::/a/b                | a/b/cpu.max:max 100000; a/cpu.max:250000 100000                              | false | 1 | 3
            0::/a/b                | a/b/memory.max:16000000000; a/memory.high:9000000000                         | false | 1 | 4
            0::/                   | memory.max:16000000000                                                       | false | 4 | 2
            0::/                   | memory.max:16000000000                                                       | true  | 4 | 8
            0::/                   | memory.max:500000000                                                         | true  | 1 | 1
            0::/                   | cpu.max:max 100000                                                           | true  | 4 | 16
            4:cpu,cpuacct:/docker/x | cpu,cpuacct/cpu.cfs_quota_us:400000; cpu,cpuacct/cpu.cfs_period_us:100000   | true  | 1 | 4
            4:cpu:/                | cpu/cpu.cfs_quota_us:-1; cpu/cpu.cfs_period_us:100000                        | false | 1 | 50
            5:memory:/a            | memory/memory.limit_in_bytes:9223372036854771712; memory/a/memory.limit_in_bytes:6000000000 | false | 1 | 3
            """)
    void jobsFitTheTightestLimit(String group, String files, boolean ownContainer, int builds, int jobs)
            throws Exception {
        List<String> lines = new ArrayList<>(List.of(
                "/proc/meminfo:MemTotal:       125000000 kB",
                "/proc/meminfo:MemAvailable:    97656250 kB",
                "/proc/self/cgroup:" + group));
        Stream.of(files.split("; ")).forEach(line -> lines.add("/sys/fs/cgroup/" + line));
        LinuxResources linux = new LinuxResources(command -> command.contains("nproc")
                ? "64\n"
                : lines.stream()
                        .filter(line -> command.contains(line.split(":")[0]))
                        .collect(joining("\n")));
        assertThat(linux.read(ownContainer).orElseThrow().jobsAmong(builds).jobs())
                .isEqualTo(jobs);
    }

    @Test
    void thisMachineIsReadThroughItsAffinityAndNotThroughOpenMp() throws Exception {
        Map<String, String> variables = Map.of("PATH", System.getenv("PATH"), "OMP_NUM_THREADS", "99");
        Resources resources = new LinuxResources(command -> {
                    List<String> pinned = new ArrayList<>(
                            List.of("sh", "-c", "exec taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') \"$@\"", "sh"));
                    pinned.addAll(command);
                    return new Command(pinned, variables, Duration.ofMinutes(1))
                            .run()
                            .output();
                })
                .read(false)
                .orElseThrow();
        assertThat(resources.cores()).isOne();
        assertThat(resources.ownBytes()).isPositive().isLessThanOrEqualTo(resources.sharedBytes());
    }

    @Test
    void anotherSystemHasNoAnswer() throws Exception {
        assertThat(new LinuxResources(command -> "").read(false)).isEmpty();
    }

    @Test
    void theLogSaysWhy() {
        assertThat(new Resources(16, 64_000_000_000L, 60_000_000_000L).jobsAmong(4))
                .hasToString("Building with 8 jobs, as it has 16 cores, and 16.0 GB of memory as one of 4 builds on"
                        + " this agent, at 2.0 GB a job.");
    }
}
