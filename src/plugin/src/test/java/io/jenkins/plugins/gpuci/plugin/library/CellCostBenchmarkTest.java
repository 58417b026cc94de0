package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The controller's processor time for cells that do next to nothing, at Pipeline's default durability. */
@Tag("benchmark")
class CellCostBenchmarkTest {
    private static final String PROJECT =
            "cmake_minimum_required(VERSION 3.21)\nproject(p NONE)\nenable_testing()\nadd_test(one true)";
    private static final String BY_HAND =
            """
            Map branches = [:]
            for (int i = 0; i < %d; i++) {
                branches["c$i"] = {
                    %s node('agent') {
                        checkout scm
                        sh 'cmake -S . -B build'
                        sh 'cmake --build build'
                        sh 'ctest --test-dir build --output-junit report.xml'
                        junit 'build/report.xml'
                    } %s
                }
            }
            parallel branches""";
    private static final String CELLS =
            "@Library('gpu-ci') _\ngpuPipeline(cells: (1..%d).collect { [name: \"c$it\"%s] })";
    private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 3);

    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void sixtyCellsBesideAHandWrittenParallel() throws Exception {
        ProjectJobs jobs = ProjectJobs.on(controller);
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.H100, 4), 8);
        try (var mirror = new LoopbackMirror()) {
            ToolchainConfiguration.get()
                    .setMirrors(List.of(new ToolchainMirror(
                            "cuda", new NvidiaLayout(mirror).standIn("13.0.2").url())));
            Map<String, IntFunction<String>> kinds = new LinkedHashMap<>();
            kinds.put("by hand", count -> BY_HAND.formatted(count, "", ""));
            kinds.put(
                    "by hand, with a stage and a timeout",
                    count -> BY_HAND.formatted(count, "stage('cell') { timeout(120) {", "} }"));
            kinds.put("no toolchain", count -> CELLS.formatted(count, ""));
            kinds.put("CUDA and a card", count -> CELLS.formatted(count, ", cuda: '13'"));
            for (var kind : kinds.values()) {
                secondsPerCell(jobs, kind, 12);
            }
            for (int round = 0; round < ROUNDS; round++) {
                double byHand = 0;
                for (var kind : kinds.entrySet()) {
                    double few = secondsPerCell(jobs, kind.getValue(), 6);
                    double many = secondsPerCell(jobs, kind.getValue(), 60);
                    byHand = byHand == 0 ? many : byHand;
                    System.out.printf(
                            "Cost, %s: 60 take %.1f s, %.2f of those by hand. One among 60 takes %.2f of one among 6.%n",
                            kind.getKey(), 60 * many, many / byHand, many / few);
                }
            }
        }
    }

    /** Agents are processes of their own, so this one's time is the controller's. */
    private static double secondsPerCell(ProjectJobs jobs, IntFunction<String> jenkinsfile, int cells)
            throws Exception {
        var job = jobs.create(Map.of("CMakeLists.txt", PROJECT, "Jenkinsfile", jenkinsfile.apply(cells)));
        var process = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long before = process.getProcessCpuTime();
        var run = job.scheduleBuild2(0).get();
        double seconds = (process.getProcessCpuTime() - before) / 1e9;
        assertThat(ProjectJobs.tests(controller.rule().assertBuildStatusSuccess(run)))
                .hasSize(cells);
        return seconds / cells;
    }
}
