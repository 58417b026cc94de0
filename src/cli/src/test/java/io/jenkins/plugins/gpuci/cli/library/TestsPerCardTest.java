package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestsPerCardTest {
    @TempDir
    Path scratch;

    private FakeGpuMachine machine;

    @BeforeEach
    void noCardsYet() {
        machine = new FakeGpuMachine(scratch.resolve("machine"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            withGpu(count: 2) { runCtest(labels: 'plain', testsPerCard: 2) }          | 2 | 2
            withGpu(count: 2) { runCtest(labels: 'plain', testsPerCard: 2, jobs: 9) } | 2 | 2
            withGpu(count: 2) { runCtest(labels: 'plain', testsPerCard: 2, jobs: 2) } | 2 | 1
            runCtest(labels: 'plain', testsPerCard: 3)                                | 1 | 3
            """)
    void eachCardRunsItsShareAtOnce(String steps, int cards, int most) throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 3);
        passes("cmakeProject(); " + steps);
        Map<String, Integer> now = new HashMap<>();
        Map<String, Integer> peak = new HashMap<>();
        for (String line : journal()) {
            String card = line.split(" ", 3)[2];
            peak.merge(card, now.merge(card, line.startsWith("start") ? 1 : -1, Integer::sum), Math::max);
        }
        assertThat(peak).hasSize(cards).allSatisfy((card, tests) -> assertThat(tests)
                .isEqualTo(most));
    }

    @ParameterizedTest
    @ValueSource(strings = {"nvidia", "mig"})
    void aTestSeesItsOwnNvidiaDeviceAlone(String kind) throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 2);
        if (kind.equals("mig")) {
            machine.mig(0, "3g.20gb").mig(1, "3g.20gb");
        }
        passes("cmakeProject(); withGpu(label: '" + kind + "', count: " + (kind.equals("mig") ? 1 : 2)
                + ") { runCtest(tests: 'plain[12]', testsPerCard: 1) }");
        for (String test : List.of("plain1", "plain2")) {
            assertThat(seenBy(test))
                    .containsEntry("CUDA_VISIBLE_DEVICES", seenBy(test).get("GPU_CI_DEVICES"))
                    .doesNotContainKeys("CTEST_RESOURCE_GROUP_COUNT", "CTEST_RESOURCE_GROUP_0_GPUS");
            assertThat(seenBy(test).get("CUDA_VISIBLE_DEVICES")).matches("(GPU|MIG)-[^,]+");
        }
    }

    /** The second is how a container numbers the cards. */
    @ParameterizedTest
    @ValueSource(strings = {"[]", "['ROCR_VISIBLE_DEVICES=0,1']"})
    void aTestSeesItsOwnAmdCardAlone(String variables) throws IOException {
        machine.amd(FakeGpuMachine.MI210, 2);
        var run = passes("cmakeProject(); withGpu(count: 2) { withEnv(" + variables
                + ") { echo \"<${env.ROCR_VISIBLE_DEVICES}>\"; runCtest(tests: 'plain[12]', testsPerCard: 1) } }");
        List<String> masks = new ArrayList<>();
        for (String test : List.of("plain1", "plain2")) {
            assertThat(seenBy(test)).containsEntry("HIP_VISIBLE_DEVICES", "0").containsEntry("GPU_DEVICE_ORDINAL", "0");
            masks.add(seenBy(test).get("ROCR_VISIBLE_DEVICES"));
        }
        assertThat(run.log())
                .containsAnyOf(
                        "<" + masks.get(0) + "," + masks.get(1) + ">", "<" + masks.get(1) + "," + masks.get(0) + ">");
    }

    @Test
    void fixturesDependenciesLocksAndSerialTestsAreKept() throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 2);
        passes("cmakeProject(); withGpu(count: 2) { runCtest(labels: 'order', testsPerCard: 2) }");
        assertThat(journal().stream().map(line -> line.substring(0, line.lastIndexOf(' '))))
                .containsSubsequence(
                        "end setup", "start first", "end first", "start second", "end second", "start cleanup");
        assertThat(together())
                .noneMatch(tests -> tests.containsAll(List.of("lock1", "lock2")))
                .noneMatch(tests -> tests.size() > 1 && (tests.contains("serial") || tests.contains("wide")))
                .anyMatch(tests -> tests.size() > 1);
    }

    @Test
    void testsGetTheResourcesThatTheyDeclare() throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 2);
        var run = run("cmakeProject(); withGpu(count: 2) { runCtest(labels: 'declared|greedy', testsPerCard: 8) }");
        assertThat(run.log()).contains("Tests failed in ctest: 1 of 7 (greedy).");
        assertThat(seenBy("pair").get("CUDA_VISIBLE_DEVICES").split(","))
                .containsExactlyInAnyOrder(machine.nvidiaId(0), machine.nvidiaId(1));
        assertThat(seenBy("pair"))
                .containsEntry("CTEST_RESOURCE_GROUP_COUNT", "2")
                .containsEntry("CTEST_RESOURCE_GROUP_0_GPUS", "id:0,slots:1")
                .containsEntry("CTEST_RESOURCE_GROUP_1_GPUS", "id:1,slots:1");
        assertThat(seenBy("quarter"))
                .containsEntry("CTEST_RESOURCE_GROUP_0_GPUS", "id:0,slots:25")
                .containsEntry("CTEST_RESOURCE_GROUP_0_CPUS", "id:0,slots:2");
        assertThat(seenBy("other"))
                .containsEntry("CTEST_RESOURCE_GROUP_COUNT", "1")
                .doesNotContainKey("CTEST_RESOURCE_GROUP_1_GPUS");
        assertThat(seenBy("rapids")).doesNotContainKey("CTEST_RESOURCE_GROUP_COUNT");
        assertThat(seenBy("hidden")).containsEntry("CUDA_VISIBLE_DEVICES", "-1");
        String wholeCard = seenBy("whole").get("GPU_CI_DEVICES");
        assertThat(journal().stream().filter(line -> line.contains(wholeCard)))
                .containsSequence("start whole " + wholeCard, "end whole " + wholeCard);
    }

    @Test
    void everyTestEndsAsItWouldInTurn() throws IOException {
        assertEndsAsInTurn("build: 'it\\'s 100%'", "build: 'it\\'s 100%', labels: 'same'");
    }

    @Test
    @Tag("toolchains")
    void everyTestOfNinjasSeveralConfigurationsDoesToo() throws IOException {
        assertEndsAsInTurn("preset: 'multi', presetFolder: true", "build: 'out'");
    }

    private void assertEndsAsInTurn(String project, String tests) throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 2);
        var run = run("cmakeProject(" + project + "); withGpu(count: 2) { catchError { runCtest(name: 'turn', " + tests
                + ") }; catchError { runCtest(name: 'spread', testsPerCard: 2, " + tests + ") } }\n"
                + "echo readFile([" + tests + "].build + '/ctest-spread.xml')");
        assertThat(results(run, "spread"))
                .as(run.log())
                .containsExactlyInAnyOrderElementsOf(results(run, "turn"))
                .hasSize(19)
                .filteredOn(result -> result.endsWith("FAILED"))
                .containsExactlyInAnyOrder(
                        "fails: FAILED",
                        "crashes: FAILED",
                        "bad-regex: FAILED",
                        "missing: FAILED",
                        "unstartable: FAILED");
        assertThat(run.log())
                .containsPattern("(?s)ctest-spread.*crashes \\.+\\*+Exception: SegFault")
                .contains("message=\"Unable to find executable: no-such-program\"");
    }

    /** From CMake 4.4, this is the command {@code discover_tests}. */
    @Test
    void testsThatAreDiscoveredInTheLeaseAreSpreadToo() throws IOException {
        var run = CmakeSamples.in(
                        "discovery",
                        "cmakeProject(); withGpu(count: 2) { runCtest(testsPerCard: 1, arguments: ['-V']) }",
                        scratch)
                .machine(machine.nvidia(FakeGpuMachine.A100, 2))
                .run();
        assertThat(run.tests()).as(run.log()).containsExactly("ctest / Kernel.adds: PASSED");
        assertThat(run.log()).containsPattern("Test command: .*launch.sh");
    }

    @Test
    void aHungTestFailsAloneAndLeavesNoChild() throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 1);
        var run = run(
                """
                cmakeProject()
                withGpu {
                    catchError { runCtest(labels: 'hang', testsPerCard: 1, timeoutSeconds: 2) }
                    sh 'grep -qs sleep /proc/$(cat "$JOURNAL.child")/cmdline || echo the child is "gone"'
                }""");
        assertThat(run.tests()).containsExactly("ctest / hangs: FAILED", "ctest / after: PASSED");
        assertThat(run.log()).contains("***Timeout").containsPattern("(?m)^[^+]*the child is gone$");
    }

    @Test
    void aTimeoutPublishesWhatHadFinishedAndGoesOn() throws IOException {
        var run = run(
                "cmakeProject(); timeout(time: 4, unit: 'SECONDS') { runCtest(tests: 'plain1|hangs|after') }; echo 'we' + 'nt on'");
        assertThat(run.tests()).as(run.log()).containsExactly("ctest / plain1: PASSED", "ctest / hangs: SKIPPED");
        assertThat(run.log())
                .contains("Finished: 1, of which 0 failed. Running: hangs.")
                .doesNotContain("went on");
        assertThat(run.result()).isEqualTo("ABORTED");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            runCtest(testsPerCard: 101)                                         | can be 100 at most
            runCtest(testsPerCard: 2, arguments: ['-T', 'memcheck'])            | cannot be used with -T memcheck
            runCtest(testsPerCard: 2, arguments: ['--resource-spec-file', 'x']) | Give either it or --resource-spec-file
            withEnv(['CUDA_VISIBLE_DEVICES=0']) { runCtest(testsPerCard: 2) }   | CUDA_VISIBLE_DEVICES was changed
            """)
    void whatCannotBeSpreadIsRefused(String steps, String message) throws IOException {
        machine.nvidia(FakeGpuMachine.A100, 2);
        var run = run("withGpu(count: 2) { " + steps + " }");
        assertThat(run.log()).contains(message, "Result: FAILURE");
        assertThat(run.commands()).isEmpty();
    }

    private LocalRun.Outcome run(String steps) throws IOException {
        return CmakeSamples.in("spread", steps, scratch)
                .machine(machine)
                .env("JOURNAL", scratch.resolve("journal").toString())
                .run();
    }

    private LocalRun.Outcome passes(String steps) throws IOException {
        var run = run(steps);
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
        return run;
    }

    private static List<String> results(LocalRun.Outcome run, String suite) {
        return run.tests().stream()
                .filter(test -> test.startsWith(suite))
                .map(test -> test.split(" / ", 2)[1])
                .toList();
    }

    private List<String> journal() throws IOException {
        return Files.readAllLines(scratch.resolve("journal"));
    }

    /** The tests that were running at each moment. */
    private List<Set<String>> together() throws IOException {
        List<Set<String>> moments = new ArrayList<>();
        Set<String> running = new HashSet<>();
        for (String line : journal()) {
            if (!running.remove(line.split(" ")[1])) {
                running.add(line.split(" ")[1]);
            }
            moments.add(Set.copyOf(running));
        }
        return moments;
    }

    private Map<String, String> seenBy(String test) throws IOException {
        Map<String, String> variables = new HashMap<>();
        Files.readAllLines(scratch.resolve("journal." + test))
                .forEach(line -> variables.put(line.split("=", 2)[0], line.split("=", 2)[1]));
        return variables;
    }
}
