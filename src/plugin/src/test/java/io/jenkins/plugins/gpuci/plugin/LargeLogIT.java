package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cell that logs more than its controller could hold twice. */
class LargeLogIT {
    @Test
    void aPageTakesOnlyTheLinesAroundTheFirstError(@TempDir Path folder) throws Exception {
        try (var jenkins = new JenkinsProcess(folder).withHeap("512m")) {
            jenkins.start(Map.of());
            jenkins.groovy(
                    """
                    def job = Jenkins.get().createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, 'loud')
                    job.definition = new org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition('''@Library('gpu-ci') _
                    runCells(cells: [[name: 'a', label: 'built-in']]) {
                        sh 'noise() { yes ptxas info : 0 bytes gmem, compiling an entry function | head -n 1900000; }; noise; echo "k.cu(7): error: oops"; noise; false'
                    }''', true)
                    job.scheduleBuild2(0).get()""");

            String cell = "job/loud/1/cells/a/";
            assertThat(Files.size(jenkins.home().resolve("jobs/loud/builds/1/log")))
                    .isGreaterThan(200_000_000);
            assertThat(jenkins.json(cell).path("reason").asText()).isEqualTo("k.cu(7): error: oops");
            Matcher error = Pattern.compile("data-error=\"(\\d+)\"").matcher(jenkins.get(cell));
            assertThat(error.find()).isTrue();
            assertThat(jenkins.get(cell + "excerpt?next=999999999&end=999999999&start=" + error.group(1)))
                    .contains("\"text\":\"k.cu(7): error: oops\\n")
                    .hasSizeLessThan(200_000);
        }
    }
}
