package io.jenkins.plugins.gpuci.engine.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FirstErrorTest {
    private static final String NOISE =
            """
            + cmake --build build '-DWORDS=a: error: b'
            [ 50%] Building CXX object CMakeFiles/error.dir/error.cpp.o
            -- Performing Test HAS_WERROR - Failed
            a.cpp:3:9: warning: unused: error: handler [-Wunused]
                3 |   puts("x: error: y");
            """;

    private static String explain(String output) {
        FirstError first = new FirstError();
        first.println(output);
        return first.explain("exit 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/w/é.cpp:4:5: error: ‘x’ was not declared in this scope",
                "a.c:1:10: fatal error: b.h: No such file or directory",
                "/w/k.cu(3): error: identifier \"y\" is undefined",
                "/w/k.cu(3): error #20011-D: calling a __host__ function is not allowed",
                "nvcc fatal   : Unknown option '-x'",
                "ptxas /tmp/k.ptx, line 9; error   : Feature requires .target sm_80",
                "nvlink error   : Undefined reference to 'f' in 'k.o'",
                "C:\\w\\a.cpp(4,5): error C2065: 'x': undeclared identifier",
                "LINK : fatal error LNK1104: cannot open file 'a.lib'",
                "clang++: error: invalid target ID 'gfx9'",
                "a.c:(.text+0x5): undefined reference to `f'",
                "/usr/bin/ld: cannot find -lcuda: No such file or directory",
            })
    void theFirstDiagnosticIsTheReason(String line) {
        assertThat(explain(NOISE + line + "\r\n   int x\nb.c:9:1: error: later\nmake: *** [all] Error 2\n"))
                .isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            t.cu:3:10: fatal error: cublas_v2.h: No such file or directory                      | include cublas.
            t.cu:3:10: fatal error: cusparseLt.h: No such file or directory                     | include cusparselt.
            t.hip:1:10: fatal error: 'hipblas/hipblas.h' file not found                         | include hipblas.
            t.cpp(1): fatal error C1083: Cannot open include file: 'cufft.h': No such file or directory | include cufft.
            /usr/bin/ld: cannot find -lcurand_static: No such file or directory                 | include curand.
            nvcc fatal   : Unsupported gpu architecture 'compute_50'                            | a CUDA that has this one.
            cublas.cu:3:10: fatal error: mine.h: No such file or directory                      | mine.h: No such file or directory
            """)
    void anErrorThatTheToolchainExplainsHasItsRemedy(String line, String ending) {
        assertThat(explain(line)).startsWith(line.substring(0, 25)).endsWith(ending);
    }

    @Test
    void theRemedyReplacesCmakesOwnAdvice() {
        assertThat(
                        explain(
                                """
                CMake Error at CMakeLists.txt:8 (target_link_libraries):
                  Target "t" links to:

                    CUDA::cublasLt

                  but the target was not found.  Possible reasons include:

                    * There is a typo in the target name.
                """))
                .endsWith(
                        "CUDA::cublasLt but the target was not found. Check that the toolchain's components include cublas.");
        assertThat(
                        explain(
                                """
                CMake Error at CMakeLists.txt:3 (project):
                  The CMAKE_CUDA_COMPILER:

                    /usr/local/cuda/bin/nvcc

                  is not a full path to an existing compiler tool.

                  Tell CMake where to find the compiler by setting either the environment
                """))
                .endsWith(
                        "compiler tool. Take that path out of the preset, toolchain file or CMakeLists.txt that names it.");
    }

    @Test
    void coloursAreDropped() {
        assertThat(explain("\033[01m\033[Ka.c:1:2:\033[m\033[K \033[01;31m\033[Kerror: \033[m\033[Kno"))
                .isEqualTo("a.c:1:2: error: no");
    }

    @Test
    void cmakeAndRustcGoOnBelow() {
        assertThat(
                        explain(
                                "CMake Error at CMakeLists.txt:3 (message):\n  No GPU:\n\n    found.\n\n-- Configuring incomplete\n  Other\n"))
                .isEqualTo("CMake Error at CMakeLists.txt:3 (message): No GPU: found.");
        assertThat(explain("error[E0425]: cannot find `x`\n --> src/lib.rs:2:5\n  |\n"))
                .isEqualTo("error[E0425]: cannot find `x` --> src/lib.rs:2:5");
    }

    @Test
    void withNoDiagnosticTheCommandsLastWordIsAdded() {
        assertThat(explain("")).isEqualTo("exit 2");
        assertThat(explain("+ cmake\nsh: 1: cmake: not found\n\n")).isEqualTo("exit 2, after: sh: 1: cmake: not found");
        assertThat(explain("make[2]: *** No rule to make target 'a.h'.  Stop.\nmake: *** [all] Error 2\n"))
                .endsWith("No rule to make target 'a.h'.  Stop.");
        assertThat(explain("x".repeat(1_000_000))).hasSizeLessThan(3000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'mkae' is not recognized as an internal or external command,\r\noperable program or batch file.",
                "     | The term 'mkae' is not recognized as a name of a cmdlet,\r\n     | and try again."
            })
    void aCommandThatWindowsDoesNotKnowIsNamed(String output) {
        assertThat(explain(output)).isEqualTo("exit 2, after: 'mkae' is not recognized as a command");
    }

    /** As CMake 4.0 for Windows words it. */
    @Test
    void aMissingVisualStudioIsNamedBeforeCmakesWholeMessage() {
        for (String reason : List.of(
                "Running|'nmake' '-?'|failed with:|no such file or directory",
                "Generator|NMake Makefiles|does not support toolset specification, but toolset|cuda=C:\\a|was specified.",
                "Generator|Visual Studio 17 2022|could not find any instance of Visual Studio.")) {
            assertThat(explain("CMake Error at CMakeLists.txt:2 (project):\r\n  " + reason.replace("|", "\r\n\r\n  ")
                            + "\r\n\r\n\r\nCMake Error: CMAKE_C_COMPILER not set, after EnableLanguage\r\n"))
                    .contains("Install its Build Tools")
                    .endsWith(reason.replace('|', ' '));
        }
    }
}
