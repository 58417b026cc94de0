package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that run a build tool on the second agent, with the real CMake, Make, Ninja, Meson and Catch2. */
@Tag("toolchains")
class CarriedBuildToolsTest {
    private static final String PROJECT =
            """
            cmake_minimum_required(VERSION 3.21)
            project(carried CXX)
            enable_testing()
            add_library(answer STATIC answer.cpp)
            target_include_directories(answer PUBLIC include)
            add_executable(checker check.cpp)
            target_link_libraries(checker answer)
            add_test(NAME reads COMMAND checker ${CMAKE_SOURCE_DIR}/data)
            add_custom_target(check COMMAND ${CMAKE_CTEST_COMMAND} -R reads DEPENDS checker)
            """;

    private static final String MUST_NOT_COMPILE =
            """
            add_library(forbidden OBJECT EXCLUDE_FROM_ALL forbidden.cpp)
            target_link_libraries(forbidden answer)
            add_test(NAME refused COMMAND sh ${CMAKE_SOURCE_DIR}/must-not-compile.sh)
            """;

    @TempDir
    Path scratch;

    private Workspace first;
    private Workspace second;
    private String notes;

    private void write(String folder, String cmake) throws Exception {
        first = Workspace.at(scratch.resolve(folder));
        Files.writeString(first.path().resolve("CMakeLists.txt"), cmake);
        first.sh(
                """
                mkdir include; echo 'int answer();' > include/answer.h; echo 42 > data
                printf '#include "answer.h"\\nint answer() { return 42; }' > answer.cpp
                echo '#include "answer.h"' > forbidden.cpp
                echo '! cmake --build . --target forbidden' > must-not-compile.sh
                printf '#include "answer.h"\\n#include <fstream>\\nint main(int, char** words) {
                    int read = 0; std::ifstream(words[1]) >> read; return read != answer(); }' > check.cpp""");
    }

    private void build(String generator, String arguments) throws Exception {
        first.sh("cmake -B build -G '%s' %s; cmake --build build".formatted(generator, arguments));
    }

    /** The first workspace is gone afterwards, as is the folder of what only its agent has. */
    private void carryTo(String folder, String... leaveBehind) throws Exception {
        first.pack("build", leaveBehind);
        Folders.delete(first.path());
        Folders.delete(scratch.resolve("system"));
        second = Workspace.at(scratch.resolve(folder));
        notes = second.receive(first).get("notes").toString();
    }

    @ParameterizedTest
    @CsvSource({
        "Unix Makefiles, one/job, one/job",
        "Unix Makefiles, one/job, second/root/job",
        "Unix Makefiles, one/a job, second/root/a job",
        "Ninja, one/job, one/job",
        "Ninja, one/job, second/root/job",
        "Ninja, one/a job, second/root/a job"
    })
    void theBuildToolBuildsOnlyWhatHasChanged(String generator, String from, String to) throws Exception {
        write(from, PROJECT);
        build(generator, "");
        carryTo(to);

        String tool = generator.equals("Ninja") ? "ninja" : "make";
        assertThat(second.sh("cd build; %1$s; %1$s check; %1$s test".formatted(tool)))
                .containsSubsequence("0 tests failed out of 1", "0 tests failed out of 1")
                .doesNotContain("Building", "Linking", "Configuring");
        assertThat(notes).doesNotContain("may fail");
        assertThat(second.sh("touch include/answer.h; cmake --build build")).contains("answer.cpp.o", "check.cpp.o");
    }

    @ParameterizedTest
    @CsvSource({"Ninja Multi-Config, ''", "Ninja, -DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON"})
    void ninjaHasNoWorkWithSeveralManifestsOrResponseFiles(String generator, String arguments) throws Exception {
        write("one/job", PROJECT);
        build(generator, arguments);
        carryTo("second/root/job");
        assertThat(second.sh("cmake --build build")).contains("no work to do");
    }

    @Test
    void aCommandThatHadChangedIsStillRunAgain() throws Exception {
        write("one/job", PROJECT);
        build("Ninja", "");
        first.sh("cmake -B build -DCMAKE_CXX_FLAGS=-O1");
        carryTo("second/root/job");
        assertThat(second.sh("ninja -C build")).contains("answer.cpp.o");
    }

    @ParameterizedTest
    @CsvSource({"Unix Makefiles, one/job", "Unix Makefiles, two/job", "Ninja, one/job", "Ninja, two/job"})
    void aTestThatCodeMustNotCompileFailsIfItDoes(String generator, String to) throws Exception {
        write("one/job", PROJECT + MUST_NOT_COMPILE);
        build(generator, "");
        carryTo(to);

        assertThat(second.sh("! ctest --test-dir build")).contains("refused (Failed)");
        assertThat(second.sh("echo nonsense >> forbidden.cpp; ctest --test-dir build"))
                .contains("0 tests failed");
        assertThat(second.doubtAfterTests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Unix Makefiles", "Ninja"})
    void itIsADoubtIfTheBuildFailsWhereTheCompilerIsMissing(String generator) throws Exception {
        write("one/job", PROJECT + MUST_NOT_COMPILE);
        Workspace.at(scratch.resolve("system")).sh("ln -s $(command -v g++) g++");
        build(generator, "-DCMAKE_CXX_COMPILER=" + scratch.resolve("system/g++"));
        carryTo("one/job");

        second.sh("ctest --test-dir build -R reads");
        assertThat(second.doubtAfterTests()).isEmpty();
        second.sh("ctest --test-dir build -R refused");
        assertThat(second.doubtAfterTests()).contains("lacks " + scratch.resolve("system/g++") + ": install");

        second.receive(first);
        assertThat(second.doubtAfterTests()).isEmpty();
    }

    @Test
    void itIsADoubtIfTheBuildFailsWhereFilesWereLeftBehind() throws Exception {
        write("one/job", PROJECT + MUST_NOT_COMPILE);
        build("Ninja", "");
        carryTo("one/job", "build/build.ninja");
        second.sh("ctest --test-dir build -R refused");
        assertThat(second.doubtAfterTests()).contains("out of leaveBehind");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Unix Makefiles", "Ninja"})
    void itIsADoubtIfTheBuildFailsWhereOnlyTheNewPathHasASpace(String generator) throws Exception {
        write("one/job", PROJECT + MUST_NOT_COMPILE);
        build(generator, "");
        carryTo("agent two/job");
        second.sh("ctest --test-dir build -R refused");
        assertThat(second.doubtAfterTests()).contains("do not quote " + second.path(), "a plainer root");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one/job", "second/root/job"})
    void mesonTestsThisWorkspaceAndBuildsNothing(String to) throws Exception {
        write("one/job", "");
        Files.writeString(
                first.path().resolve("meson.build"),
                """
                project('carried', 'cpp')
                add_project_arguments('-I' + meson.project_source_root() / 'include', language: 'cpp')
                answer = shared_library('answer', 'answer.cpp')
                test('reads', executable('checker', 'check.cpp', link_with: answer), args: meson.project_source_root() / 'data')
                """);
        first.sh("meson setup build; ninja -C build");
        carryTo(to);

        assertThat(second.sh("meson test -C build")).contains("no work to do").containsPattern("Ok: +1");
        assertThat(second.sh("echo 0 > data; ! meson test -C build")).containsPattern("Fail: +1");
    }

    /** Catch2 2 lists its cases as it is built. The second listing is made as Catch2 3 can, when CTest starts. */
    @ParameterizedTest
    @CsvSource({"Unix Makefiles, one/job", "Ninja, second/root/job"})
    void catch2IsNotNeededToListAndRunItsCases(String generator, String to) throws Exception {
        write(
                "one/job",
                """
                cmake_minimum_required(VERSION 3.21)
                project(carried CXX)
                enable_testing()
                find_package(Catch2 REQUIRED)
                include(Catch)
                add_executable(cases cases.cpp)
                target_link_libraries(cases Catch2::Catch2WithMain)
                catch_discover_tests(cases)
                file(GENERATE OUTPUT late.cmake CONTENT "
                    set(TEST_EXECUTABLE $<TARGET_FILE:cases>)
                    set(TEST_WORKING_DIR ${CMAKE_BINARY_DIR})
                    set(TEST_PREFIX late-)
                    set(TEST_LIST late)
                    set(CTEST_FILE ${CMAKE_BINARY_DIR}/listed.cmake)
                    include(${_CATCH_DISCOVER_TESTS_SCRIPT})
                    include(${CMAKE_BINARY_DIR}/listed.cmake)")
                set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_BINARY_DIR}/late.cmake)
                """);
        first.sh("printf '#include <catch2/catch.hpp>\\nTEST_CASE(\"one\") {}' > cases.cpp");
        Workspace.at(scratch.resolve("system"))
                .sh(
                        "mkdir -p lib/cmake include; cp -R /usr/lib/cmake/Catch2 lib/cmake; cp -R /usr/include/catch2 include;"
                                + " cp /usr/lib/libCatch2WithMain.a lib");
        build(generator, "-DCMAKE_PREFIX_PATH=" + scratch.resolve("system"));
        carryTo(to);

        assertThat(second.sh("cmake --build build --target test"))
                .contains("late-one", "0 tests failed out of 2")
                .doesNotContain("Building", "Configuring");
    }
}
