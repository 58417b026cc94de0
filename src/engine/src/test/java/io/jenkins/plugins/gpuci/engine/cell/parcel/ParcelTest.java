package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParcelTest {
    @TempDir
    Path scratch;

    private Workspace first;
    private Workspace second;

    @BeforeEach
    void twoAgents() throws Exception {
        first = Workspace.at(scratch.resolve("one/workspace/job"));
        second = Workspace.at(scratch.resolve("agent two/a longer workspace/job"));
    }

    private String carry() throws Exception {
        first.pack(null);
        return second.receive(first).toString();
    }

    @Test
    void onlyVersionControlStaysBehind() throws Exception {
        first.sh(
                """
                mkdir -p .git .hg .svn sub empty .ccache b/CMakeFiles/x.dir
                echo 'int f;' | gcc -c -xc - -o f.o; ar rc libf.a f.o
                touch .git/HEAD .hg/store .svn/wc.db sub/.git .gitignore .ccache/hit f.d b/CMakeFiles/x.dir/x.obj
                printf '\\177ELF\\2\\1%0100d' 7 > damaged.so""");
        carry();
        assertThat(second.sh("find . -type f -o -name empty").lines())
                .containsExactlyInAnyOrder(
                        "./empty",
                        "./.gitignore",
                        "./.ccache/hit",
                        "./f.o",
                        "./f.d",
                        "./libf.a",
                        "./damaged.so",
                        "./b/CMakeFiles/x.dir/x.obj");
    }

    @Test
    void filesAndFoldersKeepTheirTimesThoughTheirPathsChange() throws Exception {
        String times = "stat -c '%n %y' src src/paths.py src/link-beside";
        String before = first.sh("mkdir src; pwd > src/paths.py; touch src/link-beside; ln -s . src/link;"
                + "touch -d '2020-02-02 02:02:02.123456' src src/paths.py src/link-beside;" + times);
        carry();
        assertThat(second.sh(times)).isEqualTo(before);
    }

    @Test
    void whatPythonCompiledOfAChangedModuleIsDropped() throws Exception {
        first.sh(
                "mkdir __pycache__; pwd > a.py; touch b.py __pycache__/a.cpython-311.pyc __pycache__/b.cpython-311.pyc");
        carry();
        assertThat(second.sh("ls __pycache__")).isEqualTo("b.cpython-311.pyc\n");
    }

    @Test
    void rulesMoveHoweverLongTheyAreAndDataDoesNot() throws Exception {
        first.sh("{ pwd; yes '# padding' | head -c 17000000; } | tee data.txt > build.make");
        carry();
        assertThat(second.sh("head -qn1 build.make data.txt").lines())
                .containsExactly(second.path().toString(), first.path().toString());
    }

    @Test
    void aLogOfAnUnknownNinjaIsNamed() throws Exception {
        first.sh("touch build.ninja; echo '# ninja log v99' > .ninja_log");
        assertThat(carry()).contains("Cannot move Ninja's log in " + second.path(), "the same root");
    }

    @Test
    void aPickleOfMesonsThatCannotBeMovedIsRefused() throws Exception {
        first.sh(
                "mkdir meson-private; touch build.ninja; printf '\\200\\4\\214\\77cut short' > meson-private/build.dat");
        assertThatThrownBy(this::carry).hasMessageContainingAll("Cannot move", "build.dat", "the same root");
    }

    @Test
    void whatAnAgentLacksDoesNotMatterInAnImage() throws Exception {
        Path compiler = Files.createFile(scratch.resolve("compiler"));
        first.sh("echo 'command = " + compiler + "' > build.ninja");
        first.pack(null);
        Files.delete(compiler);
        assertThat(second.receive(first).toString()).contains("This agent lacks " + compiler);

        Files.createFile(compiler);
        new Pack(null, List.of(), "debian").perform(first.site());
        Files.delete(compiler);
        assertThat(second.receive(first).toString()).doesNotContain("lacks");
    }

    @Test
    void modesAndLinksAreKept() throws Exception {
        first.sh(
                """
                mkdir lib; echo "$PWD" > lib/path; chmod 440 lib/path; touch ../beside; mkfifo pipe
                ln -s lib relative; ln -s "$PWD/lib" absolute; ln -s /bin/sh system; ln -s ../beside escaping""");
        first.pack(null);
        first.sh("rm ../beside");
        String notes = second.receive(first).toString();
        assertThat(second.sh("stat -c %a lib/path; cat lib/path; readlink relative absolute system")
                        .lines())
                .containsExactly("440", second.path().toString(), "lib", second.path() + "/lib", "/bin/sh");
        assertThat(notes).contains("did not travel: escaping (" + scratch + "/one/workspace/beside).");
    }

    @Test
    void onlyTheWorkspacesOwnPathChangesInAText() throws Exception {
        first.sh("printf '\\351 %s\\r\\n' $PWD $PWD@2 $PWD.log /mnt$PWD -L$PWD/lib file://$PWD/x > list");
        carry();
        assertThat(RawText.of(Files.readAllBytes(second.path().resolve("list"))))
                .isEqualTo("é NEW\r\né OLD@2\r\né OLD.log\r\né /mntOLD\r\né -LNEW/lib\r\né file://NEW/x\r\n"
                        .replace("NEW", second.path().toString())
                        .replace("OLD", first.path().toString()));
    }

    @Test
    void aWorkspaceBehindALinkIsKnownByBothNames() throws Exception {
        first = Workspace.at(Files.createSymbolicLink(scratch.resolve("alias"), first.path()));
        first.sh("pwd -L > names; pwd -P >> names");
        carry();
        assertThat(second.sh("cat names").lines()).containsOnly(second.path().toString());
    }

    @Test
    @Tag("toolchains")
    void scriptsAndAVirtualEnvironmentRunFromAPathWithSpaces() throws Exception {
        first.sh(
                """
                python3 -m venv --without-pip .venv
                printf '#!%s\\nimport sys; print(sys.prefix)\\n' "$PWD/.venv/bin/python" > tool
                printf '#!/bin/sh\\n# It'"'"'s unquoted.\\nexec %s/tool\\n' "$PWD" > wrapper; chmod +x tool wrapper""");
        carry();
        assertThat(second.sh("./tool; ./wrapper; . .venv/bin/activate; python -c 'import sys; print(sys.prefix)'")
                        .lines())
                .hasSize(3)
                .containsOnly(second.path() + "/.venv");
    }

    /** The function has the name of its folder, so the linker stores it as the end of the search path. */
    @ParameterizedTest
    @ValueSource(strings = {"s", "store/b", "a store with a much longer path than the first had"})
    void librariesAreLoadedFromThisAgentsStore(String store) throws Exception {
        first.withCuda("12.1", scratch.resolve("store/a/cuda-12.1"));
        second.withCuda("12.2", scratch.resolve(store + "/cuda-12.1"));
        String library = "mkdir -p \"$CUDA_PATH/which\"; echo 'int which() { return %d; }'"
                + " | gcc -shared -xc - -o \"$CUDA_PATH/which/libwhich.so\";";
        second.sh(library.formatted(2));
        first.sh(library.formatted(1) + "echo 'int which(); int main() { return which(); }'"
                + " | gcc -xc - -o program -L$CUDA_PATH/which -lwhich -Wl,-rpath,$CUDA_PATH/which");
        assertThat(carry()).contains("built with CUDA 12.1, and is tested with CUDA 12.2");
        assertThat(second.sh("./program || echo $?")).isEqualTo("2\n");

        second.variables().remove("GPU_CI_CUDA_VERSION");
        assertThat(carry()).contains("look for libraries in CUDA 12.1, which is not set up");
    }

    @Test
    void aDistributionsToolchainMovesNothing() throws Exception {
        first.withCuda("12.1", Path.of("/usr")).sh("echo /usr/bin/env > text");
        second.withCuda("12.1", scratch.resolve("cuda"));
        carry();
        assertThat(second.sh("cat text")).isEqualTo("/usr/bin/env\n");
    }

    @Test
    void aCompiledPathIsNamedAndIsADoubtWhereOtherFilesHaveIt() throws Exception {
        first.sh(
                """
                mkdir data; echo 'int puts(const char*); int main() { puts(TEXT); }' > main.c
                gcc -g "$PWD/main.c" -DTEXT="\\"$PWD/data/\\"" -o reader
                gcc -g "$PWD/main.c" -DTEXT=__FILE__ -o asserter
                gcc -g "$PWD/main.c" -DTEXT="\\"Built with -I$PWD\\"" -o boaster""");
        first.pack(null);
        String named = "compiled into reader (" + first.path() + "/data), and cannot move";
        assertThat(second.receive(first).get("doubt").toString()).contains(named);

        first.sh("rm -r data");
        var answer = second.receive(first);
        assertThat(answer).containsEntry("doubt", "");
        assertThat(answer.get("notes").toString()).contains(named);
    }

    @Test
    void theSameWorkspaceGetsItsFilesBackUnchanged() throws Exception {
        String before = first.sh(
                """
                echo 'int puts(const char*); int main() { puts(TEXT); }' | gcc -xc - -DTEXT="\\"$PWD\\"" -Wl,-rpath,$PWD/lib
                pwd > path; cksum *""");
        first.pack(null);
        assertThat(first.receive(first).toString()).doesNotContain("compiled into");
        assertThat(first.sh("cksum *")).isEqualTo(before);
    }

    @Test
    void aBuildFolderOutsideTheWorkspaceIsRefused() {
        assertThatThrownBy(() -> first.pack("../build")).hasMessageContaining("outside the workspace");
    }

    @Test
    void aNameThatWouldArriveAsAnotherIsRefused() throws Exception {
        first.sh("touch $(printf 'caf\\351')");
        assertThatThrownBy(() -> first.pack(null)).hasMessageContainingAll("Cannot carry caf", "UTF-8");
    }

    @Test
    void anArchiveThatIsCutShortIsRefused() throws Exception {
        first.sh("head -c 300000 /dev/urandom > data");
        first.pack(null);
        Path archive = ParcelArchive.at(first.site()).file();
        Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 200_000));
        assertThatThrownBy(() -> second.receive(first)).hasMessageContaining("Truncated");
    }
}
