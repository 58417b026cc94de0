package io.jenkins.plugins.gpuci.engine.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            /ws/my job/src/a b.cu(7): error: identifier "y" is undefined | src/a b.cu | 7
            /ws/my job@2/src/a.cpp:12:3: fatal error: x.h: No such file | src/a.cpp | 12
            ../src/a.cu:4: error: expected a ; | src/a.cu | 4
            C:\\ws\\job\\src\\a.cpp(3,14): error C2065: undeclared | src/a.cpp | 3
            C:/ws/job/src/a.cu(3): error: undeclared | src/a.cu | 3
            CMake Error at cmake/Find.cmake:9 (message): No toolkit at x.c:1 | cmake/Find.cmake | 9
            error[E0425]: cannot find value --> src/lib.rs:2:5 | src/lib.rs | 2
            Tests failed in a: 1 of 2. In t, compute-sanitizer reports: Barrier error in __syncwarp(unsigned int) at sm_30_intrinsics.hpp:110 called in k() at src/k.cu:21 | src/k.cu | 21
            """)
    void namesTheFileFromTheTopOfTheRepository(String reason, String file, int line) {
        assertThat(Finding.in(Finding.relativeTo(List.of("/ws/my job", "/ws/my job@2", "C:\\ws\\job"), reason)))
                .contains(new Finding(file, line));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/usr/include/c++/12/bits/std_function.h:435:145: error: parameter packs not expanded",
                "C:/CUDA/include/crt/host_config.h(157): fatal error C1189: unsupported",
                "script returned exit code 1, after: see main.c:12",
                "main.o:(.text+0x5): undefined reference to `f'"
            })
    void namesNothingThatIsNoLineOfTheProject(String reason) {
        assertThat(Finding.in(reason)).isEmpty();
    }
}
