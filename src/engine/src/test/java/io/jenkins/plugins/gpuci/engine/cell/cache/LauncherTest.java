package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the launcher does with the commands that builds really give it. */
@Tag("toolchains")
class LauncherTest {
    @TempDir
    Path scratch;

    private Path workspace;
    private CachedAgent agent;

    @BeforeEach
    void project() throws Exception {
        workspace = Files.createDirectories(scratch.resolve("a workspace"));
        agent = CachedAgent.at(scratch.resolve("a store")).withPinnedRelease();
        Files.writeString(workspace.resolve("code.cpp"), "int main() { int unused; }\n");
    }

    private List<String> twice(String script) throws Exception {
        agent.run(workspace, script);
        return agent.run(workspace, script).log();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            ccache g++                             | int number;                | 1 hit, 0 misses
            ccache base_dir=/ ccache g++           | int number;                | 1 hit, 0 misses
            ccache g++                             | asm(".incbin \\"code.cpp\\""); | 0 hits, 0 misses, 1 not cacheable
            ccache g++                             | struct { int include; } a; int b = a.include; | 1 hit, 0 misses
            ccache g++ -fmodules-ts                | int number;                | 0 hits, 0 misses, 1 not cacheable
            ccache g++ --coverage                  | int number;                | 0 hits, 0 misses, 1 not cacheable
            ccache g++ -save-temps                 | int number;                | 0 hits, 0 misses, 1 not cacheable
            ccache g++ -aux-info more -x c         | int number;                | 0 hits, 0 misses, 1 not cacheable
            ccache g++ -fstack-usage               | int number;                | 0 hits, 0 misses, 1 not cacheable
            ccache g++ -x assembler-with-cpp       | .byte 1                    | 0 hits, 0 misses, 1 not cacheable
            DEPENDENCIES_OUTPUT=more ccache g++    | int number;                | nothing was compiled through it
            ccache g++ @/dev/null                  | int number;                | 0 hits, 0 misses, 1 not cacheable
            CCACHE_DIR=relative ccache g++         | int number;                | 1 hit, 0 misses
            CCACHE_PATH=/none ccache g++ -MFlist   | int number;                | 1 hit, 0 misses
            ccache ./secretive                     | int number;                | 0 hits, 0 misses, 1 not cacheable
            """)
    void whatCannotBeSeenWholeIsCompiledEachTime(String compiler, String code, String tally) throws Exception {
        Files.writeString(workspace.resolve("code.cpp"), code + "\n");
        agent.runPlainly(workspace, "printf '#!/bin/sh\\nexec g++ \"$@\" 2>/dev/null' >secretive; chmod +x secretive");
        assertThat(twice("rm -f code.o; " + compiler + " -MD -c code.cpp; test -f code.o"))
                .containsExactly("Compiler cache: " + tally + ".");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "asm(\".inc\" \"bin \\\"more\\\"\");",
                "asm(\".inc\"\n\n\n\n\n\n\n\n\n\n\n// Far below.\n\"bin \\\"more\\\"\");",
                "asm(\".inc\\\nbin \\\"more\\\"\");",
                "#define READ(how, file) asm(\".\" #how \" \" #file)\nREAD(IncBin, \"more\");",
                "#define FILE \"\\\"more\\\"\"\nasm(\".include \" FILE);",
                "asm(R\"(.inc)\" R\"(lude \"more\")\");"
            })
    void whatTheAssemblerReadsIsNeverAnEarlierBuilds(String code) throws Exception {
        Files.writeString(workspace.resolve("code.cpp"), code + "\n");
        String script = "echo '.ascii \"%s\"' >more; ccache g++ -c code.cpp; strings -a code.o";
        assertThat(agent.run(workspace, script.formatted("earlier")).output()).contains("earlier");
        assertThat(agent.run(workspace, script.formatted("later")).output()).contains("later");
    }

    @Test
    void aPrecompiledHeaderIsNotTakenForItsSource() throws Exception {
        String script = "echo 'int number = %d;' >first.h; g++ -x c++-header first.h; echo >first.h;"
                + " ccache g++ -include first.h code.cpp -c; objdump -s -j .data code.o";
        agent.run(workspace, script.formatted(0x11));
        assertThat(agent.run(workspace, script.formatted(0x22)).output()).contains("22000000");
    }

    @Test
    void anObjectThatKnowsItsOwnNameIsNotGivenForAnother() throws Exception {
        String script = "ccache g++ -fprofile-generate -c code.cpp -o %1$s.o; strings %1$s.o";
        agent.run(workspace, script.formatted("first"));
        assertThat(agent.run(workspace, script.formatted("second")).output()).contains("second.gcda");
    }

    @Test
    void aFileThatOnlyAnOptionNamesIsInTheKey() throws Exception {
        String script = "echo '.byte %d' >more.s; ccache g++ -Wa,more.s -c code.cpp; objdump -s -j .text code.o";
        agent.run(workspace, script.formatted(0x11));
        assertThat(agent.run(workspace, script.formatted(0x22)).output()).contains(" 0000 22");
    }

    @Test
    void whatWasCompiledFromAFileThatChangedMeanwhileIsNotKept() throws Exception {
        Files.writeString(workspace.resolve("editor"), "echo 'int edited;' >code.cpp; exec \"$@\"");
        String script = "echo 'int original;' >code.cpp; %s ccache g++ -c code.cpp; nm code.o";
        assertThat(agent.run(workspace, script.formatted("CCACHE_PREFIX='sh editor'"))
                        .output())
                .contains("edited");
        assertThat(agent.run(workspace, script.formatted("")).output()).contains("original");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--coverage code.cpp", "code.cpp other.cpp"})
    void busyboxsCoarseClockLosesNoFile(String arguments) throws Exception {
        Path tools = Files.createDirectory(scratch.resolve("busybox"));
        agent.runPlainly(tools, "busybox --install -s .; rm -f ar");
        agent.runPlainly(workspace, "echo 'int other;' >other.cpp; touch -t 202001010000 *.cpp");
        agent = agent.with(Map.of("PATH", tools + ":" + System.getenv("PATH")));
        String script = "rm -f *.o *.gcno; sh \"$GPU_CI_CCACHE\" g++ -c %s; ls";
        String made = agent.run(workspace, script.formatted(arguments)).output();
        assertThat(agent.run(workspace, script.formatted(arguments)).output()).isEqualTo(made);
        assertThat(twice(script.formatted("code.cpp"))).containsExactly("Compiler cache: 1 hit, 0 misses.");
    }

    @Test
    void agentsOfTwoLocalesShareEntries() throws Exception {
        agent.run(workspace, "LANG=C.UTF-8 ccache g++ -c code.cpp");
        assertThat(agent.run(workspace, "LANG=POSIX ccache g++ -c code.cpp").log())
                .containsExactly("Compiler cache: 1 hit, 0 misses.");
    }

    @Test
    void theAssemblerIsInTheKey() throws Exception {
        agent.run(workspace, "ccache g++ -c code.cpp");
        Files.writeString(workspace.resolve("as"), "#!/bin/sh\nexec /usr/bin/as --defsym OTHER=1 \"$@\"");
        assertThat(agent.run(workspace, "chmod +x as; PATH=$PWD:$PATH ccache g++ -c code.cpp; nm code.o")
                        .output())
                .contains("OTHER");
    }

    @Test
    void anotherObjectOfTheSameSourceIsNot() throws Exception {
        String both =
                "rm -f *.o *.d; ccache g++ -MMD -c code.cpp -o code.o & ccache g++ -MMD -fPIC -c code.cpp -o code.pic.o; wait";
        assertThat(twice(both)).containsExactly("Compiler cache: 2 hits, 0 misses.");
    }

    @Test
    void aLinkWithACompilersNameStandsForThatCompiler() throws Exception {
        assertThat(twice("mkdir -p bin; ln -sf \"$(command -v ccache)\" bin/g++; PATH=$PWD/bin:$PATH;"
                        + " g++ -c code.cpp -o code.o; g++ --version | grep -q Free.Software"))
                .containsExactly("Compiler cache: 1 hit, 0 misses.");
    }

    @Test
    void pipsTemporaryFolderIsNoPartOfTheKey() throws Exception {
        Path temporary = Files.createDirectory(scratch.resolve("tmp"));
        agent = agent.with(Map.of("TMPDIR", temporary.toString()));
        assertThat(twice(
                        "source=$PWD/code.cpp; cd $(mktemp -d); ccache g++ -MD -MF $PWD/code.o.d -c \"$source\" -o $PWD/code.o;"
                                + " test -s code.o; grep -q ^$PWD/code.o: code.o.d"))
                .containsExactly("Compiler cache: 1 hit, 0 misses.");
    }

    @Test
    void theTimeIsNeverAnEarlierBuilds() throws Exception {
        Files.writeString(workspace.resolve("code.cpp"), "const char *built = __DATE__;\n");
        String script = "SOURCE_DATE_EPOCH=%d ccache g++ -MD -c code.cpp; strings code.o";
        assertThat(agent.run(workspace, script.formatted(100_000)).output()).contains("1970");
        assertThat(agent.run(workspace, script.formatted(1_000_000_000)).output())
                .contains("2001");
    }

    @Test
    void warningsAndErrorsAreShownOnce() throws Exception {
        for (int build = 0; build < 2; build++) {
            assertThat(agent.run(workspace, "ccache g++ -Wall -c code.cpp").output())
                    .containsOnlyOnce("unused variable");
        }
        assertThat(agent.run(workspace, "ccache g++ -Wall -Werror -c code.cpp || echo status $?")
                        .output())
                .containsOnlyOnce("unused variable")
                .endsWith("status 1\n");
    }

    @Test
    void noSettingOfTheAgentsRewritesAPath() throws Exception {
        Files.writeString(workspace.resolve("code.cpp"), "const char *file = __FILE__;\n");
        Path settings = Files.writeString(scratch.resolve("ccache.conf"), "base_dir = /\nhash_dir = false\n");
        agent = agent.with(Map.of("CCACHE_CONFIGPATH", settings.toString()));
        assertThat(agent.run(workspace, "ccache g++ -c \"$PWD/code.cpp\"; strings code.o")
                        .output())
                .contains(workspace + "/code.cpp");
    }

    @Test
    void entriesGoToTheStoreUnlessTheAgentHasChosenAPlace() throws Exception {
        String where = "ccache --get-config cache_dir";
        assertThat(agent.run(workspace, where).output()).isEqualTo(agent.store() + "/build-caches/ccache\n");
        Files.writeString(
                Files.createDirectories(agent.store().resolve(".config/ccache")).resolve("ccache.conf"),
                "max_size = 100G");
        assertThat(agent.run(workspace, where).output()).isEqualTo(agent.store() + "/.cache/ccache\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CCACHE_DIR=/dev/null/none", "CCACHE_MAXSIZE=nonsense", "env -i PATH=\"$PATH\""})
    void troubleWithCcacheNeverFailsABuild(String trouble) throws Exception {
        assertThat(agent.run(workspace, trouble + " ccache g++ -c code.cpp; ls").output())
                .isEqualTo("code.cpp\ncode.o\n");
    }

    @Test
    void aForkReadsTheAgentsEntriesAndAddsNone() throws Exception {
        agent.run(workspace, "ccache g++ -c code.cpp");
        agent = agent.with(new CacheAccess(null, false, true));
        assertThat(twice("ccache g++ -c code.cpp; ccache g++ -O2 -c code.cpp"))
                .containsExactly("Compiler cache: 1 hit, 1 miss.");
        assertThat(agent.open(workspace).kernelVariables()).isEmpty();
    }

    @Test
    void mesonAndAMakefileThatLooksForCcacheFindIt() throws Exception {
        Files.writeString(workspace.resolve("meson.build"), "project('p', 'cpp')\nexecutable('p', 'code.cpp')\n");
        Files.writeString(
                workspace.resolve("Makefile"), "CXX := $(shell which ccache >/dev/null && echo ccache) g++\n");
        assertThat(twice("rm -rf build code.o; meson setup build; ninja -C build; make code.o"))
                .containsExactly("Compiler cache: 2 hits, 0 misses.");
    }

    @Test
    void pytorchsCompilerIsTheOneInItsCudaHome() throws Exception {
        agent = agent.with(Map.of("CUDA_PATH", "/nowhere", "GPU_CI_CUDA_VERSION", "13"));
        agent.runPlainly(workspace, "mkdir -p cuda/bin; ln -s \"$(command -v g++)\" cuda/bin/nvcc");
        Files.writeString(workspace.resolve("rule"), "CUDA_HOME=$PWD/cuda sh -c \"$PYTORCH_NVCC -c code.cpp\"");
        assertThat(twice(". ./rule")).containsExactly("Compiler cache: 1 hit, 0 misses.");
    }
}
