package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cmake.ProjectOptions;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineCallTest {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private static JsonNode ask(String options, Map<String, ?> parameters) throws IOException {
        Map<?, ?> given = JSON.readValue("{" + options + "}", Map.class);
        Operation.Anywhere operation =
                parameters == null ? new OfferParameters(given) : new PlanPipeline(given, parameters);
        return JSON.valueToTree(Fields.asData(operation.perform()));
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
        assertThat(each("/work/cell/definitions", options)).containsExactly("{A:1,B:2,C:1}", "{A:1,B:1}", "{A:1,B:1}");
        assertThat(each("/work/cell/environment", options)).containsExactly("{X:1}", "{X:1,Y:2}", "{X:1}");
        assertThat(each("/work/cell/components", options)).containsExactly("[]", "[hipblas]", "[]");
        assertThat(each("/work/cell/buildType", options)).containsExactly("Release", "Debug", "Debug");
        assertThat(each("/work/building/architectures", options)).containsExactly("[80]", "[gfx90a]", "");
    }

    @Test
    void aCellLeasesCardsIfItHasAToolchainOrAsksForThem() throws IOException {
        String options = "gpus: 4, testsPerCard: 2, cells: [{cuda: 13}, {name: 'a'}, {name: 'b', gpus: 1},"
                + " {name: 'c', cuda: 13, gpus: 0}, {name: 'd', cuda: 13, test: false}]";
        assertThat(each("/work/cell/gpus", options)).containsExactly("4", "0", "1", "0", "0");
        assertThat(each("/work/suite/testsPerCard", options)).containsExactly("2", "", "2", "", "");
        assertThat(each("/work/cell/test", options)).containsExactly("true", "true", "true", "true", "false");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            pytest: true                                | gpu      | 1 | false
            gpus: 2                                     | gpu      | 2 | true
            gpus: 2, cells: [{name: 'a'}]               | a        | 2 | true
            cuda: 13, pytest: true, definitions: {A: 1} | cuda-13  | 1 | true
            cuda: 13, pytest: false                     | cuda-13  | 1 | true
            opencl: 1, components: 'pocl'               | opencl-1 | 0 | true""")
    void whatACallLeavesUnsaidFollowsFromTheRest(String options, String name, String gpus, String build)
            throws IOException {
        assertThat(each("/name", options)).containsExactly(name);
        assertThat(each("/work/cell/gpus", options)).containsExactly(gpus);
        assertThat(each("/work/cell/build", options)).containsExactly(build);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            pytest: '-m "not slow'       | cannot use its pytest: a quote is never closed
            pytest: true, tests: 'quick' | cannot use tests: that is CTest's""")
    void whatPytestCannotTakeIsRefused(String options, String reason) {
        assertThatThrownBy(() -> ask(options, null)).hasMessageContaining(reason);
    }

    @Test
    void leaveBehindNeedsBuildOnInSomeCellThatHasIt() throws IOException {
        assertThatThrownBy(() -> ask("cuda: 13, leaveBehind: '**/*.o'", null))
                .hasMessageContaining("cannot use leaveBehind: without buildOn, nothing travels");
        assertThat(each(
                        "/work/cell/leaveBehind",
                        "leaveBehind: ['*.o', ' '], cells: [{cuda: 13, buildOn: 'pool'}, {cuda: 12}]"))
                .containsExactly("[*.o]", "[*.o]");
    }

    @Test
    void withBuildOnOnlyTestsThatNeedACardMove() throws IOException {
        String options = "buildOn: 'pool', label: 'big', cells: [{cuda: 13}, {name: 'a', cuda: 13, test: false},"
                + " {name: 'b'}, {name: 'c', label: 'arm'}, {name: 'd', cuda: 13, buildOn: ''}]";
        assertThat(each("/work/building/label", options))
                .containsExactly("[pool]", "[pool]", "[pool]", "[pool,arm]", "[big]");
        assertThat(each("/work/testing/label", options)).containsExactly("[big]", "", "", "", "");
    }

    @Test
    void theTestsParameterStartsAsTheCellsWantAndTurnsOnThoseThatAreAllOff() throws IOException {
        String some = "test: false, cells: [{cuda: 12}, {cuda: 13, test: true}]";
        assertThat(ask(some, null).at("/parameters/1/defaultValue").asBoolean()).isTrue();
        assertThat(each("/work/cell/test", some, Map.of("RUN_TESTS", true))).containsExactly("false", "true");
        assertThat(each("/work/cell/test", some, Map.of("RUN_TESTS", false))).containsExactly("false", "false");
        assertThat(each("/work/cell/test", "test: false, cuda: 13", Map.of("RUN_TESTS", true)))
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
            cells: [{name: 'cl', opencl: ''}]                | names a toolchain with no version
            opencl: ' ', cells: [{name: 'cl'}]               | names a toolchain with no version
            cuda: 13, junit: ''                              | takes junit as a list of paths, none of them empty
            cuda: 13, timeout: 2147483647                    | cannot use its timeout: it can be 999999999 at most
            cuda: 13, matrix: {buildType: ['A', 'B']}        | The cell A has no toolchain, and the top-level cuda
            matrix: {cuda: [13], buldType: ['A']}            | matrix has no option 'buldType'. Did you mean 'buildType'?
            matrix: {cuda: [13], buildType: []}              | matrix has no value for buildType
            matrix: {cuda: []}                               | matrix has no value for cuda
            matrix: {cuda: [13], rocm: [6]}                  | matrix has both cuda and rocm
            matrix: {name: ['a', 'b']}                       | matrix names its cells itself
            matrix: {cuda: [13], jobs: ['many']}             | matrix takes jobs as a whole number
            matrix: {cuda: [12, 13]}, exclude: [{cuda: 11}]  | has no combination [cuda: 11] to exclude
            matrix: {cuda: [12, 13]}, exclude: [{}]          | has no combination [:] to exclude
            matrix: {cuda: [12, 13]}, exclude: [{cdua: 12}]  | Did you mean 'cuda'?
            matrix: {cuda: [13]}, exclude: [{cuda: 13}]      | has no combination that is not excluded
            cuda: [12, 13], exclude: [{cuda: 13}]            | matrix has no option 'cuda'
            cells: [{buildType: 'Debug'}]                    | has no toolchain, and so needs a name
            cells: [{name: '../a'}]                          | needs a name of letters
            cells: [{cuda: 13}, {cuda: 13, assertions: true}] | two cells named 'cuda-13'
            cuda: 13, cells: [{name: 'debug'}]               | Give it its cuda, or gpus: 0
            cuda: 13, environment: {'A=B': 1}                | takes environment as a map of environment variables
            cuda: 13, rocm: 6, sanitize: true                | rocm-6 cannot use sanitize: compute-sanitizer comes with CUDA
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
        assertThat(each("/work/cell/test", options)).containsExactly("true");
        assertThat(each("/work/cell/components", options)).containsExactly("[]");
    }

    @Test
    void sanitizeInstallsItsProgramBeforeTheLease() throws IOException {
        assertThat(each("/work/cell/components", "cuda: 13, components: 'cublas', sanitize: true"))
                .containsExactly("[cublas,compute-sanitizer]");
    }

    @Test
    void aTopLevelOptionMayBeMeantForTheOtherCells() throws IOException {
        String options = "components: 'cublas', preset: 'ci', cells: [{cuda: 13}, {name: 'host', build: false}]";
        assertThat(ask(options, null).findValuesAsText("name")).contains("CELLS");
    }

    @ParameterizedTest
    @CsvSource({"sanitize, true", "testsPerCard, 2", "testTimeout, 5", "testPreset, ci"})
    void whatOnlyCtestCanHonourIsRefusedBesideAHook(String option, String value) {
        Callable<String> closure = () -> "";
        assertThatThrownBy(new OfferParameters(Map.of("cuda", 13, option, value, "test", closure))::perform)
                .hasMessageContaining("cannot use " + option + ": its test replaces CTest");
    }

    @Test
    void aNameMustFitInAFilesName() {
        assertThatThrownBy(() -> ask("cells: [{name: '" + "n".repeat(300) + "'}]", null))
                .hasMessageContaining("needs a name of at most 200 bytes");
    }

    @Test
    void anEmptyPatternArchivesNothing() throws IOException {
        assertThat(each(
                        "/work/cell/artifacts",
                        "cells: [{name: 'a', artifacts: ''}, {name: 'b', artifacts: [' ', 'x']}]"))
                .containsExactly("[]", "[x]");
    }

    @Test
    void aMatrixMakesACellOfEachCombinationThatIsNotExcluded() throws IOException {
        String options =
                """
                definitions: {ALL: 1}, cells: [{name: 'next', cuda: 'latest', allowFailure: true}],
                matrix: {cuda: '12.6, 13', buildType: ['Debug', 'Release'], 'definitions.SHARED': [true, false], 'environment.X': 'y'},
                exclude: [{cuda: 12.6, buildType: 'Debug'}, {'definitions.SHARED': false, buildType: 'Release', cuda: '13'}]""";
        assertThat(each("/name", options))
                .containsExactly(
                        "cuda-12.6-Release-SHARED=true",
                        "cuda-12.6-Release-SHARED=false",
                        "cuda-13-Debug-SHARED=true",
                        "cuda-13-Debug-SHARED=false",
                        "cuda-13-Release-SHARED=true",
                        "next");
        assertThat(each("/work/cmake", options).get(1))
                .isEqualTo("{definitions:{ALL:1,SHARED:false},presetFolder:true,buildType:Release,assertions:false}");
        assertThat(each("/work/cell/environment", options)).startsWith("{X:y}").endsWith("{}");
        assertThat(each("/allowFailure", options)).startsWith("false").endsWith("true");
        assertThat(each("/name", options, Map.of("CELLS", "cuda-13-Debug-SHARED=true")))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            'environment.CXX': ['g++', '/opt/clang++'], 'definitions.STD': [17] | g++-STD=17; CXX=_opt_clang++-STD=17
            cuda: [13], architectures: [['80', '90'], 'all']                    | cuda-13-architectures=80+90; cuda-13-all
            buildType: 'Debug'                                                  | Debug
            cuda: '12.6, 13', 'environment.X': 'y'                              | cuda-12.6; cuda-13
            definitions: [{A: 'ON', B: 1}, {}]                                  | A=ON+B=1; definitions=
            opencl: ['latest'], generator: ['Unix Makefiles']                   | opencl-latest-Unix_Makefiles""")
    void aMatrixNamesItsCellsAfterTheirValues(String axes, String names) throws IOException {
        assertThat(each("/name", "matrix: {" + axes + "}")).containsExactly(names.split("; "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            cuda: [null, '13']                 | has an empty version of cuda
            rocm: ['6.2', ' ']                 | has an empty version of rocm
            cuda: false                        | has an empty version of cuda
            cuda: ''                           | has an empty version of cuda
            cuda: 13, definitions: {V: [1, 2]} | write 'definitions.NAME': [...]
            cuda: [13], exclude: [{cuda: 13}]  | Give that beside matrix
            cuda: [13], include: [{cuda: 12}]  | Give further cells in cells""")
    void aMatrixThatWouldLoseCellsIsRefused(String axes, String reason) {
        assertThatThrownBy(() -> ask("matrix: {" + axes + "}", null)).hasMessageContaining(reason);
    }

    @Test
    void aMatrixThatIsTooLargeIsRefusedBeforeItIsMade() {
        String axes = IntStream.range(0, 60)
                .mapToObj(axis -> "'definitions.X" + axis + "': [1, 2]")
                .collect(Collectors.joining(", "));
        assertThatThrownBy(() -> ask("matrix: {" + axes + "}", null)).hasMessageContaining("1000 combinations at most");
    }

    /** Each is a field that its step reads, so the two cannot drift apart. */
    @Test
    void everyOptionOfCmakeAndCtestReachesItsStep() throws IOException {
        String options =
                """
                cuda: 13, source: 's', definitions: {A: 1}, preset: 'p', buildPreset: 'b', buildType: 'T', generator: 'G',
                assertions: true, targets: 't', install: 'i', jobs: 2, ccache: false, testPreset: 'q', tests: 'a',
                excludeTests: 'b', testLabels: 'c', excludeTestLabels: 'd', testsPerCard: 3, testTimeout: 4, sanitize: true,
                testRetries: 1""";
        JsonNode work = ask(options, Map.of()).at("/cells/0/work");
        assertThat(work.get("cmake").fieldNames()).toIterable().containsAll(namesOf(ProjectOptions.class));
        assertThat(work.get("suite").fieldNames()).toIterable().containsAll(namesOf(TestOptions.class));
    }

    private static List<String> namesOf(Class<?> lender) {
        return Fields.lentBy(lender).values().stream()
                .map(RecordComponent::getName)
                .toList();
    }
}
