package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.Browser;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.Map;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The scripts and the layout of the cells' pages. */
@Tag("toolchains")
class CellPagesInABrowserTest {
    @RegisterExtension
    @Order(1)
    static final Controller controller = new Controller();

    @RegisterExtension
    @Order(2)
    static final Browser browser = new Browser(controller);

    private static ProjectJobs jobs;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        jobs = ProjectJobs.on(controller);
        controller.agent("plain", controller.newMachine(), 4);
    }

    private static WorkflowRun start(String script) throws Exception {
        return jobs.create(Map.of("Jenkinsfile", "@Library('gpu-ci') _\n" + script))
                .scheduleBuild2(0)
                .waitForStart();
    }

    @Test
    void theBuildsPageLeadsWithAGridAndKeepsUp() throws Exception {
        WorkflowRun run = start(
                """
                gpuPipeline(failFast: false, test: false, matrix: ['environment.T': ['Debug', 'Release'], 'environment.V': [1, 2]], exclude: [['environment.T': 'Debug', 'environment.V': 1]], build: { cell ->
                    if (cell.name == 'Release-V=2') { semaphore 'fail'; error '%s' }
                })"""
                        .formatted("x".repeat(300)));
        SemaphoreStep.waitForStart("fail/1", run);
        browser.open(run.getUrl());

        SemaphoreStep.success("fail/1", null);

        browser.await("document.querySelector('.gpu-live__content[data-final]')");
        assertThat(browser.text("#gpu-ci-tally")).isEqualTo("1 failed, 2 passed");
        assertThat(browser.text("#gpu-ci-cells tbody th")).isEqualTo("Release-V=2");
        assertThat(browser.evaluate(
                                "[...document.querySelectorAll('.gpu-grid tbody td')].map(td => td.firstElementChild?.dataset.standing).join()")
                        .asText())
                .isEqualTo(",PASSED,PASSED,FAILED");
        assertThat(browser.evaluate(
                                "document.querySelector('#gpu-ci-cells').getBoundingClientRect().bottom <= document.querySelector('.app-summary').getBoundingClientRect().top")
                        .asBoolean())
                .isTrue();
        browser.setWidth(Browser.PHONE);
        assertThat(browser.scrollsSideways()).isFalse();
    }

    @Test
    void aLogFollowsItsCellThenOpensAtTheFirstErrorAndLoadsTheRestWhole() throws Exception {
        WorkflowRun run = start(
                """
                runCells(cells: [[name: 'a', label: 'plain']]) {
                    cellPhase 'configure'
                    echo '<img src=x onerror=alert(1)> first'
                    semaphore 'second'
                    echo 'second'
                    semaphore 'build'
                    writeFile(file: 'out.xml', text: '<testsuite><testcase classname="k" name="t"/></testsuite>')
                    junit 'out.xml'
                    cellPhase 'build'
                    sh '#!/bin/sh\\nseq 1 30000; echo "k.cu(7): error: oops"; seq 30001 60000; echo "k.cu(9): error: later"; exit 2'
                }""");
        SemaphoreStep.waitForStart("second/1", run);
        browser.open(run.getUrl() + "cells/a/");
        String open = "#gpu-ci-log details[open]:last-child pre";
        browser.await("document.querySelector('" + open + "').textContent.includes('first')");

        SemaphoreStep.success("second/1", null);
        browser.await("document.querySelector('" + open + "').textContent.includes('second')");
        assertThat(browser.text(open)).isEqualToIgnoringWhitespace("<img src=x onerror=alert(1)> first second");

        SemaphoreStep.success("build/1", null);
        browser.await(
                "document.querySelector('#gpu-ci-tests') && document.querySelector('form[name=rerun] :enabled:is(button)')");
        browser.await("document.querySelector('#gpu-ci-log mark')");
        assertThat(browser.text("#gpu-ci-log mark")).isEqualTo("k.cu(7): error: oops");
        assertThat(browser.evaluate(
                                "const m = document.querySelector('#gpu-ci-log mark'), p = m.closest('pre'); m.offsetTop > p.scrollTop && m.offsetTop < p.scrollTop + p.clientHeight")
                        .asBoolean())
                .isTrue();

        browser.await(
                "(document.querySelector('.gpu-log__gap:enabled')?.click(), !document.querySelector('.gpu-log__gap'))");
        assertThat(browser.text(open)
                        .lines()
                        .filter(line -> line.matches("\\d+"))
                        .map(Integer::valueOf)
                        .toList())
                .isEqualTo(IntStream.rangeClosed(1, 60000).boxed().toList());
    }
}
