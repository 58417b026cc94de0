package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a cell's tests see of the machine. Each writes the answer into a file of its name. */
class ConfinementTest {
    @TempDir
    Path scratch;

    private GpuCells cells;

    @BeforeEach
    void twoCards() throws IOException {
        cells = new GpuCells(scratch)
                .file("tell.sh", "name=$1; shift; eval \"echo $*\" > '" + scratch + "'/$name.told")
                .tests(
                        """
                function(tell name expression)
                  add_test(NAME ${name} COMMAND sh ${PROJECT_SOURCE_DIR}/tell.sh ${name} "${expression}")
                  set_tests_properties(${name} PROPERTIES LABELS told ${ARGN})
                endfunction()
                include(${PROJECT_SOURCE_DIR}/tests.cmake)
                """);
    }

    private String told(String name) throws IOException {
        return Files.readString(scratch.resolve(name + ".told"))
                .strip()
                .replace(cells.machine.nvidiaId(0), "A")
                .replace(cells.machine.nvidiaId(1), "B");
    }

    private void passes(String tests, String options) throws IOException {
        var run = cells.file("tests.cmake", tests).run("requireGpuUse: false, " + options);
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            gpus: 1, label: 'nvidia && !sm_90' | 0     | B
            gpus: 1, label: 'nvidia && !sm_90' | 1     | -1
            gpus: 2                            | 1,0   | B,A
            gpus: 2                            | 0,1,2 | A,B
            gpus: 2                            | -1    | -1
            gpus: 2, testsPerCard: 2           | 0,1   | (A,B)?(B,A)?
            gpus: 2, testsPerCard: 2           | 0     | [AB]
            cells: [[name: 'cpu']]             | 0     | -1
            """)
    void theNumbersInATestsOwnMaskCountTheLeasesCards(String options, String mask, String seen) throws IOException {
        cells.machine.set(1, "compute_cap", "8.0");

        passes("tell(own $CUDA_VISIBLE_DEVICES ENVIRONMENT CUDA_VISIBLE_DEVICES=" + mask + ")", options);

        assertThat(told("own")).isNotEmpty().matches(seen);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            gpus: 1, label: 'sm_80'  | 0   | B
            gpus: 2, testsPerCard: 2 | 0,1 | (A,B)?(B,A)?
            """)
    void soDoThoseOfAPreset(String options, String mask, String seen) throws IOException {
        cells.machine.set(1, "compute_cap", "8.0");
        cells.file(
                "CMakePresets.json",
                """
                {"version": 3, "configurePresets": [{"name": "ci", "binaryDir": "out"}],
                 "testPresets": [{"name": "ci", "configurePreset": "ci", "environment": {"CUDA_VISIBLE_DEVICES": "%s"}}]}"""
                        .formatted(mask));

        // The project's own files must not name the variable.
        passes("tell(own \"$(printenv CUDA_VISIBLE''_DEVICES)\")", "preset: 'ci', " + options);

        assertThat(told("own")).isNotEmpty().matches(seen);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            timeout: 9                                                | -1
            test: { sh 'sh tell.sh test \\\\$CUDA_VISIBLE_DEVICES' }  | -1
            environment: [GPU_CI_TESTS_SEE_ALL: true]                 | ""
            test: { withGpu { sh 'sh tell.sh test \\\\$CUDA_VISIBLE_DEVICES' } } | A
            """)
    void testsWithNoLeaseSeeNoCardThoughTheBuildMay(String options, String seen) throws IOException {
        passes(
                "tell(test $CUDA_VISIBLE_DEVICES)",
                "cells: [[name: 'cpu']], beforeBuild: { sh 'sh tell.sh build \\\\$CUDA_VISIBLE_DEVICES' }, " + options);

        assertThat(List.of(told("build"), told("test"))).containsExactly("", seen);
    }

    @Test
    void testsSeeOnlyTheOpenClDriverOfTheirCardHoweverItIsRegistered() throws IOException {
        cells.machine.file("/etc/OpenCL/vendors/pocl.icd", "libpocl.so.2\n");

        cells.file("tests.cmake", "tell(drivers \"$(cat \\\"$OCL_ICD_VENDORS\\\"*.icd) $OCL_ICD_FILENAMES\")")
                .script("gpuPipeline(gpus: 1)")
                .hostEnv("OCL_ICD_FILENAMES", "libpocl.so.2:libnvidia-opencl.so.1")
                .run();

        assertThat(told("drivers")).isEqualTo("libnvidia-opencl.so.1 libnvidia-opencl.so.1");
    }

    @Test
    void anOlderUvIsToldNoBuildThatItWouldRefuse() throws IOException {
        cells.machine.program("uv", "#!/bin/sh\necho '[possible values: auto, cpu, cu129, cu128]'");

        passes("tell(backend [$UV_TORCH_BACKEND])", "cuda: '13'");

        assertThat(told("backend")).isEqualTo("[]");
    }

    @Test
    void ginkgosNameForACardIsACard() throws IOException {
        passes(
                "tell(pair \"$CUDA_VISIBLE_DEVICES $CTEST_RESOURCE_GROUP_1 $CTEST_RESOURCE_GROUP_1_CUDAGPU"
                        + " [$CTEST_RESOURCE_GROUP_1_GPUS]\" RESOURCE_GROUPS 2,cudagpu:1,cpu:1)",
                "gpus: 2, testsPerCard: 2");

        assertThat(told("pair")).matches("(A,B|B,A) cpu,cudagpu id:1,slots:1 \\[]");
    }

    @Test
    void testsRunInTurnOnACardThatTakesOneProcess() throws IOException {
        cells.machine.set(0, "compute_mode", "Exclusive_Process").set(1, "compute_mode", "Exclusive_Process");
        String alone = "COMMAND sh -c \"mkdir context && sleep 0.3 && rmdir context\")\n";

        passes("add_test(NAME a " + alone + "add_test(NAME b " + alone, "gpus: 1, testsPerCard: 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            architectures: '90a'                                          | 9.0a+PTX cu130
            timeout: 9                                                    | 8.6 cu130
            architectures: '90', environment: [TORCH_CUDA_ARCH_LIST: '9.0', UV_TORCH_BACKEND: 'auto'] | 9.0 auto
            """)
    void everyHookHasTheSameVariablesForPyTorchAndTheJenkinsfileWinsOverTheAgent(String options, String seen)
            throws IOException {
        cells.machine.program("uv", "#!/bin/sh\necho '[possible values: auto, cpu, cu130]'");
        String hook = "{ sh 'sh tell.sh %s \\\\$TORCH_CUDA_ARCH_LIST \\\\$UV_TORCH_BACKEND' }";

        cells.script("gpuPipeline(cuda: '13', build: %s, test: %s, %s)"
                        .formatted(hook.formatted("build"), hook.formatted("test"), options))
                .hostEnv("TORCH_CUDA_ARCH_LIST", "8.6")
                .run();

        assertThat(List.of(told("build"), told("test"))).containsOnly(seen);
    }
}
