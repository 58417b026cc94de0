package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeReportIT {
    private static final int TESTS = 700;

    @TempDir
    Path folder;

    @Test
    void twoHundredMegabytesOfFailuresArePublishedByAControllerWithHalfAGigabyte() throws Exception {
        Path project = Files.createDirectory(folder.resolve("project"));
        Files.writeString(
                project.resolve("output.txt"), ("expected <1> but got 2" + " .".repeat(38) + "\n").repeat(3050));
        Files.writeString(
                project.resolve("CMakeLists.txt"),
                """
                project(loud NONE)
                enable_testing()
                foreach(number RANGE 1 %d)
                  add_test(NAME t${number} COMMAND sh -c "cat ${CMAKE_SOURCE_DIR}/output.txt; false")
                endforeach()"""
                        .formatted(TESTS));
        assertThat(Files.size(project.resolve("output.txt")) * TESTS).isGreaterThan(200L << 20);

        try (var jenkins = new JenkinsProcess(folder).withHeap("512m")) {
            jenkins.start(Map.of());
            assertThat(jenkins.groovy(
                            """
                    Jenkins.get().addNode(new hudson.slaves.DumbSlave('agent', '%s', new hudson.slaves.JNLPLauncher()))
                    def job = Jenkins.get().createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, 'loud')
                    job.definition = new org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition('''@Library('gpu-ci') _
                        runCells(cells: [[name: 'loud', label: 'agent']]) { cmakeProject(source: '%s'); runCtest() }''', true)
                    print Runtime.runtime.maxMemory() <= 512 << 20
                    """
                                    .formatted(folder.resolve("agent"), project)))
                    .isEqualTo("true");
            jenkins.connect("agent", Map.of());
            jenkins.post("job/loud/build?delay=0", "");
            Controller.await(
                    "the build ends", () -> jenkins.get("job/loud/1/api/json").contains("\"inProgress\":false"));

            assertThat(jenkins.get("job/loud/1/"))
                    .contains("Failed in the test phase", "Tests failed in ctest: 700 of 700 (t1, t2, t3, ...).");
            assertThat(jenkins.json("job/loud/1/").findValue("failCount").asInt())
                    .isEqualTo(TESTS);
            assertThat(jenkins.json("job/loud/1/testReport/(root)/ctest/t700/")
                            .path("stdout")
                            .asText())
                    .startsWith("expected <1> but got 2");
        }
    }
}
