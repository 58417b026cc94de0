package io.jenkins.plugins.gpuci.cli.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.fixtures.Manual.Block;
import io.jenkins.plugins.gpuci.fixtures.ReadersSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's {@code sh} and {@code cmake} blocks. They run, but for the lines that would build gpu-ci itself. */
@Tag("toolchains")
class ManualCommandsTest {
    /** Any other program might reach the network, or change this machine. */
    private static final String SAFE_TO_RUN = "(\\./)?gpu-ci .*";

    private static final String BUILDS_GPU_CI = "(mvn|\\.ci/run)( .*)?";

    @AutoClose
    static final ReadersSite site = new ReadersSite();

    @TempDir
    static Path shared;

    private static FakeGpuMachine machine;
    private static Map<String, String> variables;

    @BeforeAll
    static void equipAMachine() throws Exception {
        machine = new FakeGpuMachine(shared.resolve("machine")).nvidia(FakeGpuMachine.H100, 2);
        machine.program(
                "gpu-ci",
                "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 %s \"$@\"\n"
                        .formatted(System.getProperty("java.home"), MirroredCommand.class.getName()));
        variables = ReadersSite.equip(machine);
        variables.put("CLASSPATH", System.getProperty("java.class.path"));
        variables.put("SHA256", site.checksumToPin());
        variables.put("GPU_CI_HOME", shared.resolve("home").toString());
        variables.put(
                "MIRRORS",
                site.mirrors().entrySet().stream()
                        .map(each -> "--mirror=" + each)
                        .collect(joining(" ")));
    }

    private static List<String> lines(Block example) {
        return example.text()
                .replace("\\\n", " ")
                .lines()
                .map(line -> line.replaceFirst("(^|\\s)#.*", "").strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static List<String> linesToRun(Block example) {
        return lines(example).stream()
                .filter(line -> !line.matches(BUILDS_GPU_CI))
                .toList();
    }

    static Stream<Block> scripts() throws IOException {
        return Manual.blocks("sh").filter(example -> !linesToRun(example).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("scripts")
    @Timeout(600)
    void aScriptSucceeds(Block example, @TempDir Path scratch) throws Exception {
        String script = String.join("\n", linesToRun(example));
        assertThat(script.split("\\s*(\n|&&|[|;`]|\\$\\()\\s*"))
                .as("%s", example)
                .allMatch(command -> command.matches(SAFE_TO_RUN));
        // With sh -e, a failure before && would go unnoticed.
        assertSucceeds(example, script.replace("\n", " &&\n"), workingFolder(scratch));
    }

    static Stream<Block> snippets() throws IOException {
        return Manual.blocks("cmake");
    }

    @ParameterizedTest
    @MethodSource("snippets")
    void cmakeTakesASnippet(Block example, @TempDir Path project) throws Exception {
        String lists = Files.readString(ReadersSite.PROJECT.resolve("CMakeLists.txt"));
        Files.writeString(project.resolve("CMakeLists.txt"), lists + example.text());
        assertSucceeds(example, "cmake -B build -Werror=dev", project);
    }

    private static void assertSucceeds(Block example, String script, Path folder) throws Exception {
        Path log = shared.resolve("log");
        var shell = new ProcessBuilder("sh", "-xc", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        shell.environment().putAll(variables);

        Process process = shell.start();
        process.getOutputStream().close();

        assertThat(process.waitFor())
                .as("%s%n%s", example, Files.readString(log))
                .isZero();
    }

    /**
     * Both the reader's project and a clone of gpu-ci. A real kernel cannot run on a simulated card, so the example has
     * the stand-in's CMakeLists.txt here; SaxpyTest compiles its own.
     */
    private static Path workingFolder(Path folder) throws IOException {
        PathUtils.copyDirectory(ReadersSite.PROJECT, folder);
        Files.writeString(
                folder.resolve("Jenkinsfile"),
                Manual.examples("groovy").findFirst().orElseThrow());
        for (String part : List.of("examples", "jenkinsfiles", "test/projects")) {
            PathUtils.copyDirectory(Checkout.root().resolve(part), Files.createDirectories(folder.resolve(part)));
        }
        Files.copy(
                folder.resolve("CMakeLists.txt"),
                folder.resolve("examples/saxpy/CMakeLists.txt"),
                StandardCopyOption.REPLACE_EXISTING);
        Files.createSymbolicLink(folder.resolve("gpu-ci"), machine.bin().resolve("gpu-ci"));
        return folder;
    }

    static Stream<String> builds() throws IOException {
        return Manual.blocks("sh")
                .flatMap(example -> lines(example).stream())
                .filter(line -> line.matches(BUILDS_GPU_CI));
    }

    @ParameterizedTest
    @MethodSource("builds")
    void aBuildNamesOnlyWhatExists(String line) throws IOException {
        Path root = Checkout.root();
        String poms = Files.readString(root.resolve("pom.xml")) + Files.readString(root.resolve("src/plugin/pom.xml"));
        List<String> files;
        try (Stream<Path> sources = Files.walk(root.resolve("src"))) {
            files = sources.map(file -> file.getFileName().toString()).toList();
        }
        assertThat(values(line, " -P ?")).allMatch(profile -> poms.contains("<id>" + profile + "</id>"), "a profile");
        assertThat(values(line, " -pl "))
                .allMatch(module -> poms.contains("<module>" + module + "</module>"), "a module");
        assertThat(values(line, " -D(?:it\\.)?test=(?!none)"))
                .allMatch(test -> files.contains(test + ".java"), "a test");
        String script = Files.readString(root.resolve(".ci/run"));
        assertThat(values(line, "^\\.ci/run ")).allMatch(option -> script.contains(" = " + option + " ]"), "an option");
    }

    /** The list that follows an option. */
    private static Stream<String> values(String line, String option) {
        return Pattern.compile(option + "([\\w/,-]+)")
                .matcher(line.replace("'", ""))
                .results()
                .flatMap(found -> Stream.of(found.group(1).split(",")));
    }
}
