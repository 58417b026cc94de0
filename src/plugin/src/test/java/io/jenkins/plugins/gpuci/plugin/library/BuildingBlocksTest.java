package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvnet.hudson.test.JenkinsRule;

/** The library's general steps under CPS and in the sandbox, which the local runner has neither of. */
class BuildingBlocksTest {
    private static final String LIBRARY = "@Library('gpu-ci') _\n";
    private static final String SAVED = LIBRARY
            + """
            pipeline {
                agent any
                stages { stage('Café') { steps { sh '''
                    test "$(printf é | od -An -tx1)" = " c3 a9"
                ''' } } }
            }
            """;

    @RegisterExtension
    static final Controller controller = new Controller();

    static ProjectJobs jobs;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        jobs = ProjectJobs.on(controller);
        controller.agent("plain", controller.newMachine(), 2);
    }

    @Test
    void argumentsStayTextAndListsAreSplit() throws Exception {
        jobs.build(
                Result.SUCCESS,
                Map.of(
                        "Jenkinsfile",
                        LIBRARY
                                + """
                node {
                    List words = ['two words', '', '$(touch x) `id` $HOME $$', "it's", 'say "hi"', 'a\\nb', 'é', 12.10]
                    assert runCommand(['printf', '[%s]'] + words, returnStdout: true) == "[${words.join('][')}]"
                    assert runCommand(['false'], returnStatus: true) == 1
                    assert hasCommand('sh') && !hasCommand('sh; true')
                    assert splitList([12.10, ' 13,\\r\\n14 ']) == ['12.10', '13', '14']
                }"""));
    }

    @Test
    void aLeaseIsNoContainerAndSharesTheAgentsMemory() throws Exception {

        FakeGpuMachine machine = controller
                .newMachine()
                .nvidia(FakeGpuMachine.H100, 1)
                .program(
                        "grep",
                        """
                #!/bin/sh
                printf '%s\\n' '/proc/meminfo:MemTotal: 536870912 kB' '/proc/self/cgroup:0::/' '/sys/fs/cgroup/memory.max:32000000000'""");
        controller.agent("limited", machine, 4);
        var run = jobs.build(
                Result.SUCCESS,
                Map.of(
                        "CMakeLists.txt",
                        "project(p NONE)",
                        "Jenkinsfile",
                        LIBRARY
                                + """
                node('limited') { node('limited') { node('limited') { gpuNode { checkout scm; cmakeProject() } } } }"""));
        assertThat(JenkinsRule.getLog(run)).contains("8.0 GB of memory as one of 4 builds");
    }

    @Test
    void aMisspeltOptionNamesTheNearest() throws Exception {
        var run = jobs.build(Result.FAILURE, Map.of("Jenkinsfile", LIBRARY + "cmakeProject(defintions: [:])"));
        controller
                .rule()
                .assertLogContains("cmakeProject has no option 'defintions'. Did you mean 'definitions'?", run);
    }

    @Test
    void everyKindOfTestResultIsPublishedAsWhatItIs() throws Exception {
        var run = jobs.build(
                Result.FAILURE,
                Map.of(
                        "CMakeLists.txt",
                        Files.readString(Checkout.root().resolve("test/cmake/ctest-statuses/CMakeLists.txt")),
                        "Jenkinsfile",
                        LIBRARY
                                + """
                node {
                    checkout scm
                    cmakeProject(definitions: [GREETING: ['a', 'b'], X: true, Y: null], architectures: 'sm_80 gfx90a', install: 'out', jobs: 2, targets: 'all')
                    assert fileExists('out/share/CMakeLists.txt')
                    runCtest(name: 'cuda-12.1', timeoutSeconds: 60)
                }"""));
        assertThat(JenkinsRule.getLog(run)).contains("greeting=a;b type=Release", "ERROR: Tests failed in cuda-12.1");
        assertThat(ProjectJobs.tests(run))
                .containsExactlyInAnyOrder(
                        "cuda-12_1 / passes: PASSED",
                        "cuda-12_1 / skips: SKIPPED",
                        "cuda-12_1 / disabled: SKIPPED",
                        "cuda-12_1 / fails: FAILED",
                        "cuda-12_1 / missing: FAILED");
    }

    static Stream<String> savedForms() {
        return Stream.of(
                ("#!/usr/bin/env groovy\n" + SAVED).replace("\n", "\r\n"),
                "\uFEFF" + SAVED,
                "\uFEFF#!groovy\n" + SAVED);
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void aJenkinsfileRunsAsEditorsSaveIt(String jenkinsfile) throws Exception {
        jobs.build(Result.SUCCESS, Map.of("Jenkinsfile", jenkinsfile));
    }
}
