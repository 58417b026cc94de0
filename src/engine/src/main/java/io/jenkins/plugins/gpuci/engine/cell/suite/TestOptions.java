package io.jenkins.plugins.gpuci.engine.cell.suite;

import static io.jenkins.plugins.gpuci.engine.cell.options.Option.NOT_OFFERED;

import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import java.io.Serializable;
import java.util.List;

/** The options of {@code runCtest}, most of which are a cell's too. */
public record TestOptions(
        @Option(
                        shape = Shape.PATH,
                        fallback = "build",
                        unnamed = true,
                        inCell = NOT_OFFERED,
                        help = "The build folder.")
                String build,
        @Option(
                        shape = Shape.TEXT,
                        inCell = NOT_OFFERED,
                        help =
                                "The configuration to test. Default: the one that was built, or what the test preset says.")
                String buildType,
        @Option(
                        shape = Shape.TEXT,
                        perToolchain = true,
                        inCell = "testPreset",
                        help = "A test preset. Default: the one named as the configure preset, if there is one.")
                String preset,
        @Option(
                        shape = Shape.TEXT,
                        fallback = "ctest",
                        inCell = NOT_OFFERED,
                        help = "The name under which results are published.")
                String name,
        @Option(shape = Shape.TEXT, help = "Run only tests whose name matches this regular expression.") String tests,
        @Option(shape = Shape.TEXT, help = "Omit tests whose name matches this regular expression.")
                String excludeTests,
        @Option(shape = Shape.TEXT, inCell = "testLabels", help = "Run only tests with a matching CTest label.")
                String labels,
        @Option(shape = Shape.TEXT, inCell = "excludeTestLabels", help = "Omit tests with a matching CTest label.")
                String excludeLabels,
        @Option(
                        shape = Shape.NUMBER,
                        inCell = NOT_OFFERED,
                        help = "How many tests run at once. With `testsPerCard`, this caps the total. Default: one.")
                int jobs,
        @Option(
                        shape = Shape.COUNT,
                        help =
                                "[How many tests run at once](tests.md#several-tests-on-each-gpu) on each leased GPU, up to 100. Not on Windows.")
                int testsPerCard,
        @Option(
                        shape = Shape.NUMBER,
                        inCell = "testTimeout",
                        help = "The time limit in seconds for each test that has none of its own.")
                int timeoutSeconds,
        @Option(
                        shape = Shape.NUMBER,
                        help =
                                "How many more times a failed test is run. One that then passes is [published as flaky](tests.md#flaky-tests).")
                int testRetries,
        @Option(
                        shape = Shape.FLAG,
                        fallback = "true",
                        inCell = NOT_OFFERED,
                        help = "In a lease, make the build unstable if the tests [never open its GPUs](evidence.md).")
                boolean requireGpuUse,
        @Option(
                        shape = {Shape.FLAG, Shape.TEXT},
                        fallback = "false",
                        perToolchain = true,
                        help =
                                "Run each test under [compute-sanitizer](tests.md#compute-sanitizer): `memcheck`, `racecheck`, `initcheck`, `synccheck`, or `true` for the first. Only with CUDA, and not on Windows.")
                String sanitize,
        @Option(shape = Shape.TEXTS, inCell = NOT_OFFERED, help = "Further arguments for `ctest`.")
                List<String> arguments)
        implements Serializable {
    /** A dot would make Jenkins split the name into a package and a class. */
    public String suite() {
        return name.replaceAll("[^\\p{L}\\p{N} _+-]", "_");
    }

    /** Whether ctest runs the tests under a memory checker of the project's. */
    public boolean checksMemory() {
        return arguments.stream().anyMatch(word -> word.matches("(?i).*mem(ory)?check"));
    }
}
