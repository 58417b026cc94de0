package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.CardDescription;
import io.jenkins.plugins.gpuci.engine.cluster.Catalogue;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.cluster.NodeChoice;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmissionTest {
    static final String SINFO =
            """
            sinfo: warning: maintenance on Monday
            gpu*|h[01-16]|16|1-00:00:00|gpu:h100:4(S:0-1),shard:h100:16|ib
            gpu*|a[1-2]|2|1-00:00:00|nvme:1,gpu:a100:8|(null)
            gpu*|mixed|1|1-00:00:00|gpu:a100:1,gpu:k80:2|(null)
            gpu*|v1|1|1-00:00:00|gpu:2|ib,V100
            gpu*|r1|1|1-00:00:00|gpu:2|ib
            short|c[1-9]|9|30:00|(null)|(null)
            """;
    static final Order.Billing NO_RULE = new Order.Billing(null, null, null);
    static final Submission PLAIN = new Submission(null, null, null, null, null, List.of());

    final SlurmNodes nodes = new SlurmNodes(
            NodeGroup.parse(SINFO),
            new TreeMap<>(Map.of(
                    "H100", CardDescription.read("H100", "sm_90", "80G", "580"),
                    "a100", CardDescription.read("A100", "sm_80", "40G", "580"),
                    "v100", CardDescription.read("V100", "sm_70", "16G", "580"),
                    "l4", CardDescription.read("L4", "sm_89", "24G", "580"))));

    SubmissionTest() throws GpuCiException {}

    NodeChoice select(String label, int count) throws GpuCiException {
        return new Catalogue("lab", Set.of("lab"), nodes.in(null).kinds())
                .select(label, count == 0 ? Need.NONE : Need.of(label, count))
                .orElseThrow();
    }

    @Test
    void kindsAreKnownByTypeOrElseByFeature() {
        assertThat(nodes.in(null).kinds())
                .extracting(kind -> kind.nodes() + " with " + kind.perNode() + " " + kind.name())
                .containsExactly("16 with 4 H100", "2 with 8 a100", "1 with 1 a100", "1 with 2 v100");
        assertThat(nodes.in(null).problems())
                .containsExactly(
                        "Its cards of the type k80 are not declared, and so are not used.",
                        "Its cards that have no type are not declared, and so are not used.",
                        "No node of its partition has cards of the type or feature l4.");
        assertThat(nodes.in("gpus").problems()).containsExactly("sinfo lists no node in its partition.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            sm_90; 2; --gres=gpu:h100:2
            sm_80; 1; --gres=gpu:a100:1
            gpu; 8; --gres=gpu:a100:8
            sm_80-or-newer; 1; --gres=gpu:1 --exclude=mixed,v1,r1
            sm_70; 1; --gres=gpu:1 --exclude=h[01-16],a[1-2],mixed,r1
            gpu; 2; --gres=gpu:2 --exclude=mixed,r1
            """)
    void noOtherKindOfCardCanCome(String label, int count, String expected) throws Exception {
        var order = new Order("agent", "job#1", select(label, count), null, NO_RULE, Set.of());

        assertThat(String.join(" ", PLAIN.arguments(order, nodes)))
                .isEqualTo("--export=NONE " + expected
                        + " --job-name=agent --comment=job#1 --nodes=1 --no-requeue --parsable");
    }

    @Test
    void aRuleWinsOverTheSitesOptionsAndTheyOverTheRest() throws Exception {
        var site = new Submission("gpu", "short", "ci", 8, 1024, List.of("--time=60", "--exclude=h03"));
        var order = new Order(
                "agent",
                "a b\n#SBATCH -A $(x)#1",
                select("sm_90", 2),
                Duration.ofMinutes(125),
                new Order.Billing("research", "low", "x"),
                Set.of("h01"));

        assertThat(site.arguments(order, nodes))
                .containsSequence(
                        "--partition=gpu",
                        "--account=ci",
                        "--cpus-per-task=16",
                        "--mem=2048M",
                        "--time=125",
                        "--time=60",
                        "--account=research",
                        "--qos=low")
                .contains("--exclude=h01,h03", "--comment=a b #SBATCH -A $(x)#1");
    }

    @Test
    void aJobWithNoCardHasItsOwnPartitionAndNoMoreTimeThanThatAllows() throws Exception {
        var order = new Order("agent", "job#1", select("lab", 0), Duration.ofMinutes(125), NO_RULE, Set.of("c1"));

        assertThat(new Submission(null, "short", null, 8, null, List.of()).arguments(order, nodes))
                .contains("--partition=short", "--cpus-per-task=8", "--time=30")
                .noneMatch(word -> word.startsWith("--gres"));
    }

    @Test
    void theOnlyNodeIsNotAvoided() throws Exception {
        assertThat(new Order("agent", "job#1", select("sm_70", 1), null, NO_RULE, Set.of("v1")).avoided())
                .isEmpty();
    }

    @Test
    void pathsStayTextInTheScript(@TempDir Path folder) throws Exception {
        String odd = "/a b/$(touch ran)/`c`\"";
        var machine = new FakeGpuMachine(folder).program("java", "#!/bin/sh\nprintf '%s\\n' \"$GPU_CI_HOME\" \"$@\"");
        String setup = "export PATH=" + Shell.SH.literal(machine.bin().toString()) + "\r\ntrue\r\n";
        Path script = Files.writeString(
                folder.resolve("job.sh"),
                new JobFolders(odd).script("agent", "http://ci/", odd + "/agent.jar", odd, setup));

        assertThat(new Command(List.of("bash", script.toString()), System.getenv(), Duration.ofMinutes(1))
                        .run()
                        .output()
                        .lines())
                .startsWith(odd, "-jar", odd + "/agent.jar")
                .containsSequence("-secret", "@" + odd + "/agent/secret");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            PENDING|1700000900|1700009000||Resources; PENDING; ; 0; 0
            PENDING|N/A|N/A||QOSMaxGRESPerUser; PENDING; ; 0; 0
            PENDING|N/A|N/A||QOSMaxWallDurationPerJobLimit; PENDING; IMPOSSIBLE; 0; 0
            RUNNING|1700000000|1700009000|h01|None; RUNNING; ; 1700000000; 0
            SUSPENDED|1700000000|1700009000|h01|None; RUNNING; PREEMPTED; 1700000000; 0
            COMPLETING|1700000000|1700000060|h01|TimeLimit; ENDING; ; 1700000000; 1700000060
            NODE_FAIL|1700000000|1700000060|h01|NodeDown; ENDED; NODE_FAILED; 1700000000; 1700000060
            """)
    void forecastsAreNotTakenForTimes(String fields, JobState state, Ending ending, long start, long end) {
        assertThat(QueueListing.parse("mine|1|RUNNING|1|2|h01|None\ngpu-ci-a|2|" + fields, "gpu-ci-"))
                .singleElement()
                .extracting(JobStatus::state, JobStatus::ending, JobStatus::start, JobStatus::end)
                .containsExactly(state, ending, start * 1000, end * 1000);
    }
}
