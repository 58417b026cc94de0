package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.cache.CacheAccess;
import io.jenkins.plugins.gpuci.engine.cell.cache.CompilerLauncher;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With real CMake and g++. */
class CarriedProjectTest {
    @TempDir
    Path scratch;

    private Workspace withSample(String folder) throws Exception {
        Workspace first = Workspace.at(scratch.resolve(folder));
        first.sh("cp -R '" + Checkout.root() + "/test/cmake/carried/.' .");
        return first;
    }

    @Test
    void testsUseTheirOwnFilesThoughTheFirstPathHasOthers() throws Exception {
        assertCarried("one/job", "a second agent/with a (longer) päth/job@2", "Unix Makefiles", "POST_BUILD");
    }

    @Test
    @Tag("toolchains")
    void testsThatNinjaBuiltDoToo() throws Exception {
        assertCarried("the first agent/job", "two", "Ninja", "PRE_TEST");
    }

    private void assertCarried(String from, String to, String generator, String discovery) throws Exception {
        Workspace first = withSample(from);
        first.sh("cmake --preset ci -G '%s' -DCMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE=%s; cmake --build out/ci"
                .formatted(generator, discovery));
        assertThat(first.pack(first.path() + "/out/ci")).containsEntry("build", "out/ci");
        first.sh(
                """
                echo 0 > data/answer.txt; rm data/mesh.obj
                echo 'int answer() { return 0; }' | g++ -shared -xc++ - -o out/ci/libanswer.so.1.2
                cp /bin/false out/ci/tests/check; cp /bin/false out/ci/tests/check.sh""");

        Workspace second = Workspace.at(scratch.resolve(to));
        second.sh("touch left-over");
        var answer = second.receive(first);

        assertThat(second.sh("ctest --preset ci --output-on-failure")).contains("0 tests failed out of 6");
        assertThat(second.path().resolve("left-over")).doesNotExist();
        assertThat(answer).containsEntry("doubt", "");
        assertThat(answer.get("notes").toString()).doesNotContain("compiled into", "links");
    }

    @Test
    void theFirstAgentsCmakeIsNotNeeded() throws Exception {
        Workspace first = withSample("one/job");
        Workspace tools = Workspace.at(scratch.resolve("tools"));
        tools.sh(
                """
                real=$(readlink -f "$(command -v cmake)"); mkdir bin share
                cp "$real" "${real%/*}/ctest" bin; cp -R "${real%/*}"/../share/cmake-* share""");
        first.sh(tools.path()
                + "/bin/cmake -B build -DCMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE=PRE_TEST; make -C build");
        first.pack("build");
        first.sh("rm -rf '" + tools.path() + "' ./*");

        Workspace second = Workspace.at(scratch.resolve("two/job"));
        second.receive(first);

        assertThat(second.sh("ctest --test-dir build --output-on-failure")).contains("0 tests failed out of 6");
    }

    @Test
    void anotherBuildInTheFirstWorkspaceIsADoubt() throws Exception {
        Workspace first = withSample("one/job");
        first.pack("build");
        first.sh("echo '7 job#2' >\"$PWD@owner\"");

        assertThat(Workspace.at(scratch.resolve("two/job")).receive(first).toString())
                .contains("sees another build's files");
    }

    @Test
    void aTestThatCompilesFindsTheCachesLauncher() throws Exception {
        Workspace first = withSample("one/job");
        OpenCaches caches = new OpenCaches(scratch.resolve("store").toString(), null, CacheAccess.LOCAL, true);
        caches.perform(first.site());
        first.sh(
                """
                echo 'int main() {}' > late.cpp; echo 'add_executable(late EXCLUDE_FROM_ALL late.cpp)
                add_test(NAME builds COMMAND ${CMAKE_COMMAND} --build . --target late)' >> CMakeLists.txt
                CMAKE_CXX_COMPILER_LAUNCHER=$PWD%s cmake -B build"""
                        .formatted(CompilerLauncher.BESIDE));
        first.pack("build");
        first.sh("rm -rf ./* \"$PWD@tmp/gpu-ci\"");

        Workspace second = Workspace.at(scratch.resolve("two/job"));
        caches.perform(second.site());
        second.receive(first);

        assertThat(second.sh("ctest --test-dir build -V -R builds")).contains("Built target late");
    }
}
