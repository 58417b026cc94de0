package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CMake and CTest are real. */
class SkippedTestsTest {
    @TempDir
    Path scratch;

    private String log(String more) throws IOException {
        LocalRun run = LocalRun.script(
                """
                node {
                    checkout scm
                    cmakeProject()
                    stage('Kernels') { withGpu('nvidia') { runCtest(excludeTests: 'host') } }
                    runCtest(tests: 'host')
                }""",
                scratch);
        Files.writeString(
                scratch.resolve("project/CMakeLists.txt"),
                """
                cmake_minimum_required(VERSION 3.18)
                project(sample NONE)
                enable_testing()
                add_test(NAME host COMMAND true)
                foreach(name one two off)
                    add_test(NAME ${name} COMMAND false)
                endforeach()
                set_tests_properties(off PROPERTIES DISABLED ON)
                """
                        + more);
        return run.run().log();
    }

    @Test
    void thoseThatDidNotRunAreCounted() throws IOException {
        assertThat(log(""))
                .contains("Tests: 1 passed, 0 failed; those that need a card were skipped\n"
                        + "  not run: 2 of the 3 that CTest lists in build (Kernels)");
    }

    @Test
    void aListThatCannotBeHadGivesNoNumber() throws IOException {
        assertThat(
                        log(
                                """
                file(WRITE ${CMAKE_BINARY_DIR}/discover.cmake "message(FATAL_ERROR no-driver)")
                set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_BINARY_DIR}/discover.cmake)
                """))
                .contains("not run: an unknown number");
    }
}
