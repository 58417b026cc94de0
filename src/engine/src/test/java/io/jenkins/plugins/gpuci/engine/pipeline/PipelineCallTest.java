package io.jenkins.plugins.gpuci.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineCallTest {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private static JsonNode ask(String options, Map<String, ?> parameters) throws IOException {
        return JSON.valueToTree(
                PipelineCall.answer(List.of(JSON.readValue("{" + options + "}", Map.class)), parameters));
    }

    /** One value of each cell's plan. */
    private static List<String> each(String pointer, String options, Map<String, ?> parameters) throws IOException {
        return JSON
                .readerForListOf(JsonNode.class)
                .<List<JsonNode>>readValue(ask(options, parameters).get("cells"))
                .stream()
                .map(plan -> plan.at(pointer).toString().replace("\"", ""))
                .toList();
    }

    private static List<String> each(String pointer, String options) throws IOException {
        return each(pointer, options, Map.of());
    }

    @Test
    void cellsAreNamedAfterTheirToolchainsUnlessTheyHaveAName() throws IOException {
        assertThat(each(
                        "/name",
                        "rocm: 6, cells: [{cuda: '12.1, 13'}, {name: 'debug', cuda: [12, 13]}, {name: 'one', cuda: 13},"
                                + " {opencl: 'v2022.09.30'}, {name: 'host only', gpus: 0}]"))
                .containsExactly(
                        "rocm-6",
                        "cuda-12.1",
                        "cuda-13",
                        "debug-12",
                        "debug-13",
                        "one",
                        "opencl-v2022.09.30",
                        "host only");
        assertThat(each("/name", "opencl: 'latest'")).containsExactly("opencl-latest");
        assertThat(each("/name", "opencl: 'latest', cuda: 13")).containsExactly("cuda-13-opencl-latest");
    }

    @Test
    void topLevelOptionsAreDefaultsAndMapsAreMerged() throws IOException {
        String options =
                """
                definitions: {A: 1, B: 1, cuda: {C: 1}}, environment: {X: 1}, components: {rocm: 'hipblas'}, buildType: 'Debug',
                architectures: '80, gfx90a', cells: [
                    {cuda: 13, definitions: {B: 2}, buildType: 'Release'}, {rocm: 6, environment: {Y: 2}}, {name: 'host'}]""";
        assertThat(each("/cell/definitions", options)).containsExactly("{A:1,B:2,C:1}", "{A:1,B:1}", "{A:1,B:1}");
        assertThat(each("/cell/environment", options)).containsExactly("{X:1}", "{X:1,Y:2}", "{X:1}");
        assertThat(each("/cell/components", options)).containsExactly("[]", "[hipblas]", "[]");
        assertThat(each("/cell/buildType", options)).containsExactly("Release", "Debug", "Debug");
        assertThat(each("/building/architectures", options)).containsExactly("[80]", "[gfx90a]", "");
    }

    @Test
    void aCellLeasesCardsIfItHasAToolchainOrAsksForThem() throws IOException {
        String options = "gpus: 4, testsPerCard: 2, cells: [{cuda: 13}, {name: 'a'}, {name: 'b', gpus: 1},"
                + " {name: 'c', cuda: 13, gpus: 0}, {name: 'd', cuda: 13, test: false}]";
        assertThat(each("/building/gpus", options)).containsExactly("4", "0", "1", "0", "0");
        assertThat(each("/cell/testsPerCard", options)).containsExactly("2", "null", "2", "null", "null");
        assertThat(each("/cell/test", options)).containsExactly("true", "true", "true", "true", "false");
    }

    @Test
    void withBuildOnOnlyTestsThatNeedACardMove() throws IOException {
        String options = "buildOn: 'pool', label: 'big', cells: [{cuda: 13}, {name: 'a', cuda: 13, test: false},"
                + " {name: 'b'}, {name: 'c', label: 'arm'}, {name: 'd', cuda: 13, buildOn: ''}]";
        assertThat(each("/building/label", options))
                .containsExactly("[pool]", "[pool]", "[pool]", "[pool,arm]", "[big]");
        assertThat(each("/testing/label", options)).containsExactly("[big]", "", "", "", "");
    }

    @Test
    void theTestsParameterStartsAsTheCellsWantAndTurnsOnThoseThatAreAllOff() throws IOException {
        String some = "test: false, cells: [{cuda: 12}, {cuda: 13, test: true}]";
        assertThat(ask(some, null).at("/parameters/1/defaultValue").asBoolean()).isTrue();
        assertThat(each("/cell/test", some, Map.of("RUN_TESTS", true))).containsExactly("false", "true");
        assertThat(each("/cell/test", some, Map.of("RUN_TESTS", false))).containsExactly("false", "false");
        assertThat(each("/cell/test", "test: false, cuda: 13", Map.of("RUN_TESTS", true)))
                .containsExactly("true");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"''|a;b c;d", "d, a|a;d", "a d|a;d", "'\uFEFF b\u00a0c \r\nd\r\n'|b c;d"})
    void aParameterChoosesCellsByName(String typed, String chosen) throws IOException {
        assertThat(each("/name", "cells: [{name: 'a'}, {name: 'b c'}, {name: 'd'}]", Map.of("CELLS", typed)))
                .containsExactly(chosen.split(";"));
    }

    @Test
    void aWrongNameListsTheRightOnesAndAJobWithoutCellsKeepsItsParameters() throws IOException {
        assertThatThrownBy(() -> ask("cells: [{name: 'a'}, {cuda: 13}]", Map.of("CELLS", "a, b")))
                .hasMessage("There is no cell 'b'. Leave CELLS empty, or choose from: a, cuda-13.");
        assertThat(ask("cuda: 13", null).findValuesAsText("name"))
                .containsExactly("CUDA_VERSIONS", "CUDA_COMPONENTS", "CUDA_ARCHITECTURES", "CUDA_AGENT", "RUN_TESTS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            cells: [{cuda: 13, buldType: 'x'}]               | gpuPipeline's cell 1 has no option 'buldType'. Did you mean 'buildType'?
            cells: [{name: 'a', maxParallel: 2}]             | gpuPipeline's cell 'a' has no option 'maxParallel'
            cells: [{cuda: 13, rocm: 6}]                     | has both cuda and rocm
            cells: [{name: 'a', cuda: ''}]                   | names a toolchain with no version
            cells: [{name: 'a', cuda: null}]                 | names a toolchain with no version
            cells: [{buildType: 'Debug'}]                    | has no toolchain, and so needs a name
            cells: [{name: '../a'}]                          | needs a name of letters
            cells: [{cuda: 13}, {cuda: 13, assertions: true}] | two cells named 'cuda-13'
            cuda: 13, cells: [{name: 'debug'}]               | Give it its cuda, or gpus: 0
            cuda: 13, environment: {'A=B': 1}                | takes environment as a map of environment variables
            cuda: 13, rocm: 6, sanitize: true                | rocm-6 cannot use sanitize: compute-sanitizer checks CUDA programs only
            cuda: 13, sanitize: 'memchek'                    | sanitize takes one of memcheck
            cuda: 13, hostCompiler: 'icc'                    | gcc@
            hostCompiler: 'gcc@12', cells: [{name: 'host'}]  | host cannot use hostCompiler
            cells: [{name: 'host', components: 'cublas'}]    | host cannot use components
            cells: [{name: 'host', testsPerCard: 2}]         | it leases no card
            cells: [{cuda: 13, build: false, preset: 'ci'}]  | its build replaces CMake
            cuda: 13, build: false, assertions: true         | cuda-13 cannot use assertions
            cells: [{cuda: 13, architectures: 'gfx90a'}]     | gfx90a is not an architecture of CUDA""")
    void whatCannotBeHonouredIsRefused(String options, String message) {
        assertThatThrownBy(() -> {
                    ask(options, null);
                    ask(options, Map.of());
                })
                .isInstanceOf(GpuCiException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anEmptyParameterLeavesTheDefault() throws IOException {
        String options = "cuda: 13, test: '', sanitize: '', testsPerCard: ''";
        assertThat(each("/cell/test", options)).containsExactly("true");
        assertThat(each("/cell/components", options)).containsExactly("[]");
    }

    @Test
    void sanitizeInstallsItsProgramBeforeTheLease() throws IOException {
        assertThat(each("/cell/components", "cuda: 13, components: 'cublas', sanitize: true"))
                .containsExactly("[cublas,compute-sanitizer]");
    }

    @Test
    void aTopLevelOptionMayBeMeantForTheOtherCells() throws IOException {
        String options = "components: 'cublas', preset: 'ci', cells: [{cuda: 13}, {name: 'host', build: false}]";
        assertThat(ask(options, null).findValuesAsText("name")).contains("CELLS");
    }

    @Test
    void sanitizeNeedsCtest() {
        Callable<String> closure = () -> "";
        assertThatThrownBy(() -> PipelineCall.answer(Map.of("cuda", 13, "sanitize", true, "test", closure), null))
                .hasMessageContaining("cannot use sanitize: its test replaces CTest");
    }
}
