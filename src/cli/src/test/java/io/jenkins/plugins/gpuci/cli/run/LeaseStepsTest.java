package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class LeaseStepsTest {
    private static final String SHOW = "echo \"got ${gpuInfo()*.vendor}\"";

    @TempDir
    Path scratch;

    private FakeGpuMachine machine;
    private Strays strays;

    @BeforeEach
    void aCardOfEachVendor() throws Exception {
        machine = new FakeGpuMachine(scratch.resolve("machine"))
                .nvidia(FakeGpuMachine.T4, 1)
                .amd(FakeGpuMachine.MI210, 1);
        strays = new Strays(scratch);
    }

    @AfterEach
    void endStrays() {
        strays.close();
    }

    private LocalRun.Outcome run(String script) throws Exception {
        return LocalRun.script(script, scratch).machine(machine).run();
    }

    private static String pipeline(String agent) {
        return "pipeline { agent { " + agent + " }; stages { stage('S') { steps { " + SHOW + " } } } }";
    }

    @ParameterizedTest
    @ValueSource(strings = {"withGpu('amd')", "gpuNode('amd')", "withGpu(label: 'amd', timeout: '9', unit: 'seconds')"})
    void aStepTakesALabel(String step) throws Exception {
        assertThat(run("node { " + step + " { " + SHOW + " } }").log()).contains("got [amd]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gpu 'amd'", "gpu label: 'amd', retries: 2", "gpu { label 'amd' }"})
    void anAgentTakesALabel(String agent) throws Exception {
        assertThat(run(pipeline(agent)).log()).contains("got [amd]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            gpuNode(lable: 'amd') | Did you mean 'label'?
            withGpu(cuont: 2)     | Did you mean 'count'?
            withGpu(count: '')    | as 'count', not an empty text
            withGpu(count: 1.5)   | as 'count', not '1.5'
            gpu lable: 'amd'      | Did you mean 'label'?
            gpu { cuont 2 }       | The nearest is 'count'
            """)
    void aMistakeFailsWithItsCause(String call, String cause) throws Exception {
        var run = run(call.startsWith("gpu ") ? pipeline(call) : "node { " + call + " { " + SHOW + " } }");
        assertThat(run.result()).isEqualTo("FAILURE");
        assertThat(run.log()).contains(cause).doesNotContain("got [");
    }

    @Test
    void anotherAgentInsideALeaseHasNoneOfItsVariables() throws Exception {
        var run = run(
                """
                def show(where) { sh "echo $where: \\$(env | grep -cE 'DEVICE|GPU_CI_(LEASES|CONT|ARCH)') ${gpuInfo().size()}" }
                gpuNode('nvidia') { withGpu('amd') {
                    node('other') { show('there') }
                    node('os-linux') { show('here') }
                    show('back')
                } }""");
        assertThat(run.log()).contains("\nthere: 0 2\n").containsPattern("\nhere: ([1-9]) 1\n(?s).*\nback: \\1 1\n");
    }

    @ParameterizedTest
    @CsvSource({
        "echo 'done', SUCCESS",
        "error 'broken', FAILURE",
        "'timeout(time: 50, unit: \"MILLISECONDS\") { sh \"sleep 60\" }', ABORTED"
    })
    void aBlockEndsItsLeftoversHoweverItEnds(String ending, String result) throws Exception {
        var run = run("node { withGpu { sh 'setsid -f %s; %s'; %s } }"
                .formatted(strays.sleeper("left"), strays.awaiting("left"), ending));
        assertThat(run.result()).as(run.log()).isEqualTo(result);
        assertThat(strays.lives("left")).isFalse();
    }

    @Test
    void aNestedBlockLeavesTheOuterOnesServerRunning() throws Exception {
        var run = run(
                "node { withGpu('amd') { sh '%s & echo $! > pid; %s'; withGpu { }; sh 'test -e /proc/$(cat pid)/root' } }"
                        .formatted(strays.sleeper("server"), strays.awaiting("server")));
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
        assertThat(strays.lives("server")).isFalse();
    }

    @Test
    void aWaitForAFullCardNamesItsProcess() throws Exception {
        Process hog = strays.start("exec sleep 120", Map.of());
        new FakeCardMemory(machine).holdAmd(0, hog.pid(), 65000);

        var run = run("node { withGpu(label: 'amd', timeout: 1, unit: 'milliseconds') { } }");

        assertThat(run.result()).isEqualTo("FAILURE");
        assertThat(run.log())
                .contains("Waiting for 1 card matching 'amd': sleep (pid " + hog.pid() + ") holds 65000 MiB on AMD");
        assertThat(hog.isAlive()).isTrue();
    }
}
