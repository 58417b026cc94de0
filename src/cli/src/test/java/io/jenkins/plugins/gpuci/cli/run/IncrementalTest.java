package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.build.KeptWorkspaces;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CMake, make, ninja and the C compiler are real. */
class IncrementalTest {
    private static final String LISTS =
            """
            cmake_minimum_required(VERSION 3.18)
            project(sample C)
            option(LOUD "" OFF)
            file(GLOB sources *.c)
            add_executable(say ${sources})
            target_compile_definitions(say PRIVATE $<$<BOOL:${LOUD}>:LOUD>)
            """;

    @TempDir
    Path scratch;

    Path project;

    @BeforeEach
    void writeProject() throws IOException {
        project = Files.createDirectories(scratch.resolve("project"));
        write("CMakeLists.txt", LISTS);
        write("word.c", word("one"));
        write(
                "main.c",
                """
                #include <stdio.h>
                const char* word(void);
                int main(void) {
                #ifdef LOUD
                    printf("loudly ");
                #endif
                    printf("said %s\\n", word());
                }
                """);
    }

    private static String word(String word) {
        return "const char* word(void) { return \"" + word + "\"; }";
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(project.resolve(name), text);
    }

    private LocalRun steps(String steps) throws IOException {
        return LocalRun.script("node { checkout scm; " + steps + " }", scratch).with("--incremental");
    }

    private LocalRun building(String options) throws IOException {
        return steps("cmakeProject(ccache: false, " + options + "); sh 'build/say'");
    }

    /** The files that a passing run compiled, and then what its program said. */
    private static List<String> work(LocalRun run) {
        var outcome = run.run();
        assertThat(outcome.status()).as(outcome.log()).isZero();
        return outcome.log()
                .lines()
                .filter(line -> line.matches(".*Building C object.*|(loudly )?said .*"))
                .map(line -> line.replaceFirst(".*/(.*)\\.o$", "$1"))
                .sorted()
                .toList();
    }

    @Test
    void makeCompilesOnlyWhatChanged() throws IOException {
        assertOnlyWhatChangedIsCompiled("Unix Makefiles");
    }

    @Test
    @Tag("toolchains")
    void ninjaCompilesOnlyWhatChanged() throws IOException {
        assertOnlyWhatChangedIsCompiled("Ninja");
    }

    private void assertOnlyWhatChangedIsCompiled(String generator) throws IOException {
        LocalRun run = building("generator: '" + generator + "'");
        assertThat(work(run)).containsExactly("main.c", "said one", "word.c");
        write("word.c", word("one"));
        assertThat(work(run)).as("saved again, unchanged").containsExactly("said one");
        Files.setLastModifiedTime(write("word.c", word("two")), FileTime.fromMillis(1000));
        assertThat(work(run)).as("changed, with an old time").containsExactly("said two", "word.c");
        Files.delete(project.resolve("word.c"));
        write("term.c", word("three"));
        assertThat(work(run)).containsExactly("said three", "term.c");
    }

    @Test
    void noSettingLingers() throws IOException {
        assertThat(work(building("definitions: [LOUD: true]"))).contains("loudly said one");
        assertThat(work(building("jobs: 1"))).contains("said one");
        write("CMakeLists.txt", LISTS.replace("OFF", "ON"));
        assertThat(work(building("jobs: 2"))).contains("loudly said one");
    }

    @Test
    void aCompilerReplacedInPlaceOrAnotherSearchPathCompilesEverything() throws IOException {
        Path compiler = Files.writeString(scratch.resolve("cc"), "#!/bin/sh\nexec gcc \"$@\"");
        assertThat(compiler.toFile().setExecutable(true)).isTrue();
        LocalRun run = building("jobs: 1").hostEnv("CC", compiler.toString());
        work(run);
        Files.writeString(compiler, "#!/bin/sh\nexec gcc -DLOUD \"$@\"");
        assertThat(work(run)).containsExactly("loudly said one", "main.c", "word.c");
        assertThat(run.hostEnv("CPATH", scratch.toString()).run().log())
                .contains("Building build from nothing: the variable CPATH has changed", "main.c.o");
    }

    @Test
    void aRemovedTargetAndAnEarlierRunsFilesAreGone() throws IOException {
        work(steps("cmakeProject(); writeFile(file: 'stray', text: '');"
                + "writeFile(file: 'build/out.xml', text: '<testsuite><testcase name=\"old\"/></testsuite>')"));
        assertThat(steps("cmakeProject(); sh 'test ! -e stray'; junit 'build/*.xml'")
                        .run()
                        .log())
                .contains("Building on the last run's build", "junit found no test results");
        write("CMakeLists.txt", LISTS.replace("(say", "(tell"));
        var run =
                steps("cmakeProject(); sh 'build/tell && test ! -e build/say'").run();
        assertThat(run.log()).contains("from nothing: a target was removed", "Result: SUCCESS");
    }

    @Test
    void aRunThatFailsEarlyLosesNeitherTheBuildNorAnEdit() throws IOException {
        work(building("jobs: 1"));
        write("word.c", word("two"));
        assertThat(steps("error 'early'").run().status()).isOne();
        write("CMakeLists.txt", LISTS + "unclosed(");
        assertThat(building("jobs: 1").run().status()).isOne();
        write("CMakeLists.txt", LISTS);
        assertThat(work(building("jobs: 1"))).containsExactly("said two", "word.c");
    }

    @Test
    void aLinkThatLeadsElsewhereIsNoticed() throws IOException {
        write("old.txt", word("two"));
        Files.move(project.resolve("word.c"), project.resolve("new.txt"));
        Path link = Files.createSymbolicLink(project.resolve("word.c"), Path.of("new.txt"));
        work(building("jobs: 1"));
        Files.delete(link);
        Files.createSymbolicLink(link, Path.of("old.txt"));
        assertThat(work(building("jobs: 1"))).contains("said two");
    }

    @Test
    void aCellHasItsFolderWithOrWithoutTheOthers() throws IOException {
        LocalRun run = LocalRun.script(
                        """
                runCells(cells: [[name: 'a/b', label: 'any'], [name: 'a b', label: 'any']]) { cell ->
                    checkoutProject()
                    cmakeProject(definitions: [LOUD: cell.name == 'a b'])
                    sh 'build/say'
                }""",
                        scratch)
                .with("--incremental");
        work(run);
        assertThat(work(run.with("--cell", "a b"))).containsExactly("loudly said one");
    }

    @Test
    void buildOnKeepsTheFolderThatItHides() throws Exception {
        LocalRun run = LocalRun.script(
                        """
                gpuPipeline(cuda: '13', buildOn: 'any', architectures: '75', requireGpuUse: false, afterTests: { sh 'build/say' })""",
                        scratch)
                .with("--incremental", "--cell", "cuda-13");
        try (var mirror = new LoopbackMirror()) {
            run.with("--mirror", new NvidiaLayout(mirror).standIn("13.0.2").url());
            work(run);
            write("word.c", word("two"));
            assertThat(work(run)).containsExactly("said two", "word.c");
        }
    }

    @Test
    void twoRunsAtOnceShareNoFolder() throws IOException {
        try (var first = new KeptWorkspaces(scratch, project);
                var second = new KeptWorkspaces(scratch, project)) {
            assertThat(first.next(List.of("cell"))).isNotEqualTo(second.next(List.of("cell")));
        }
    }
}
