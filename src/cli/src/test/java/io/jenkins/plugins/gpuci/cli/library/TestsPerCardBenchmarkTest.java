package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The time that four simulated cards are held for 400 half-second tests, spread and in turn. */
@Tag("benchmark")
class TestsPerCardBenchmarkTest {
    @Test
    void twoTestsOnEachOfFourCards(@TempDir Path scratch) throws IOException {
        var run = LocalRun.script(
                        """
                node {
                    checkout scm
                    cmakeProject()
                    [[testsPerCard: 2], [:]].each { options ->
                        long start = System.nanoTime()
                        withGpu(count: 4) { runCtest(options) }
                        echo "held for ${(System.nanoTime() - start) / 1e9} s"
                    }
                }""",
                        scratch)
                .machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.H100, 4));
        Files.writeString(
                scratch.resolve("project/CMakeLists.txt"),
                """
                cmake_minimum_required(VERSION 3.21)
                project(many NONE)
                enable_testing()
                foreach(i RANGE 1 400)
                  add_test(NAME test${i} COMMAND sleep 0.5)
                endforeach()
                """);
        var outcome = run.run();
        assertThat(outcome.tests()).as(outcome.log()).hasSize(800).allMatch(test -> test.endsWith("PASSED"));
        double[] seconds = Pattern.compile("held for ([\\d.]+) s")
                .matcher(outcome.log())
                .results()
                .mapToDouble(held -> Double.parseDouble(held.group(1)))
                .toArray();
        System.out.printf(
                "testsPerCard: 2 takes %.1f s; in turn, %.1f s; ratio %.3f%n",
                seconds[0], seconds[1], seconds[0] / seconds[1]);
    }
}
