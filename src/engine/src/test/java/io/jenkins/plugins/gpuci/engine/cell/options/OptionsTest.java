package io.jenkins.plugins.gpuci.engine.cell.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.PipelineOptions;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OptionsTest {
    private static final Callable<String> CLOSURE = () -> "";

    private static Object read(Object declaration, Object value) throws GpuCiException {
        return Options.declared("step", Map.of("x", declaration))
                .read(Map.of("x", value))
                .get("x");
    }

    static Stream<Arguments> fitting() {
        return Stream.of(
                arguments("text", new BigDecimal("12.10"), "12.10"),
                arguments("text", false, null),
                arguments("flag", " FALSE\r\n", false),
                arguments(Map.of("flag", true), "", true),
                arguments("count", "\u00a08 ", 8),
                arguments("number", 0, 0),
                arguments("names", List.of("\uFEFFa, b", List.of("c;\r\n")), List.of("a", "b", "c")),
                arguments("versions", "v12.1 12.1, Latest", List.of("12.1", "latest")),
                arguments("texts", "-A x64", List.of("-A x64")),
                arguments("labels", Arrays.asList("a || b ", null, " "), List.of("a || b")),
                arguments("flag or closure", CLOSURE, CLOSURE),
                arguments("text per toolchain", "p", Map.of("cuda", "p", "rocm", "p")),
                arguments(Map.of("label per toolchain", ""), Map.of("rocm", "a"), Map.of("cuda", "", "rocm", "a")),
                arguments(
                        "architectures per toolchain",
                        "sm_90, gfx90a:xnack-, 8.0",
                        Map.of("cuda", List.of("90", "80"), "rocm", List.of("gfx90a:xnack-"))),
                arguments(
                        "definitions per toolchain",
                        Map.of("A", 1, "rocm", Map.of("A", 2)),
                        Map.of("cuda", Map.of("A", 1), "rocm", Map.of("A", 2))));
    }

    @ParameterizedTest
    @MethodSource("fitting")
    void aValueIsReadAsPeopleWriteIt(Object declaration, Object value, Object expected) throws GpuCiException {
        assertThat(read(declaration, value)).isEqualTo(expected);
    }

    @Test
    void aDefaultIsSharedOutAsAGivenValueIs() throws GpuCiException {
        var options = Options.declared("step", Map.of("x", Map.of("architectures per toolchain", "80;gfx90a")));
        assertThat(options.read(null).get("x")).isEqualTo(Map.of("cuda", List.of("80"), "rocm", List.of("gfx90a")));
    }

    static Stream<Arguments> misfitting() {
        return Stream.of(
                arguments("text", List.of("Debug", "Release"), "step takes x as one text, not ['Debug', 'Release']."),
                arguments("path", " ", "a path that is not empty, not ' '"),
                arguments("flag", "yes", "true or false, not 'yes'"),
                arguments("number", -1, "a whole number from 0, not -1"),
                arguments("count", 2147483647, "step cannot use its x: it can be 999999999 at most."),
                arguments("paths", "", "a list of paths, none of them empty, not ''"),
                arguments("label", "big &&", "step cannot use its x: The label expression 'big &&' has its end"),
                arguments("labels", List.of("a", "x) || (y"), "'x) || (y' has ')'"),
                arguments("versions", "12.x", "'12.x' is not a version"),
                arguments("names", Map.of("a", "b"), "not [a: 'b']"),
                arguments("command", "echo hi", "such as ['echo', 'hi'], not 'echo hi'"),
                arguments("command", Arrays.asList("echo", null), "not ['echo', null]"),
                arguments(
                        "definitions per toolchain", Map.of("cuda-12.1", Map.of("X", true)), "[cuda-12.1: [X: true]]"),
                arguments("definitions per toolchain", Map.of("cuda", "-DX=1"), "a map of CMake variables"),
                arguments(
                        "text per toolchain",
                        Map.of("rcom", "a"),
                        "step's x has no option 'rcom'. Did you mean 'rocm'?"),
                arguments("flag or closure", 1, "true or false, or a closure, not 1"),
                arguments("integer", 1, "declares its option x as 'integer', which is no shape"));
    }

    @ParameterizedTest
    @MethodSource("misfitting")
    void aValueOfAnotherShapeIsRefused(Object declaration, Object value, String message) {
        assertThatThrownBy(() -> read(declaration, value)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "python,",
        "retries,testRetries",
        "coverage,",
        "x,",
        "arch,architectures",
        "lable,label",
        "opencll,opencl",
        "Propertes,properties"
    })
    void onlyANearNameIsSuggested(String typed, String meant) {
        assertThat(Nearest.to(typed, PipelineOptions.ofTheCall().keySet())).isEqualTo(Optional.ofNullable(meant));
    }

    @Test
    void argumentsWithoutNamesFillTheirPlacesOrShowTheRightForm() throws GpuCiException {
        var options = Options.declared(
                "step", new TreeMap<>(Map.of("a", "required unnamed text", "b", "count", "body", "required block")));
        assertThat(options.read(new Object[] {Map.of("b", "2"), "one", CLOSURE}))
                .isEqualTo(Map.of("a", "one", "b", 2, "body", CLOSURE));
        assertThatThrownBy(() -> options.read(List.of("one", 2, CLOSURE))).hasMessageContaining("as in step(b: 2)");
        assertThatThrownBy(() -> options.read(List.of("one"))).hasMessage("step needs a block: step(...) { ... }");
        assertThatThrownBy(() -> options.read(null)).hasMessage("step needs the option 'a'.");
        assertThatThrownBy(() -> Options.declared("step", Map.of()).read(List.of(CLOSURE)))
                .hasMessage("step takes no block.");
    }
}
