package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CellWorkspaceTest {
    @TempDir
    Path root;

    private CellWorkspace ofBranch(String branch) throws IOException {
        Path home = Files.createDirectories(root.resolve(branch));
        Files.writeString(home.resolve(branch + ".txt"), "");
        return CellWorkspace.of(home.toString(), "project", "cuda-13", 1);
    }

    @Test
    void eachBranchHasThePathInTurnWithOnlyItsOwnFiles() throws IOException {
        for (String branch : List.of("main", "topic")) {
            CellWorkspace workspace = ofBranch(branch);
            assertThat(workspace.take(branch, null)).isEqualTo(branch);
            assertThat(workspace.take(branch, null)).isEqualTo(branch);
            assertThat(root.resolve("project@cell-cuda-13").toFile().list()).containsExactly(branch + ".txt");
            workspace.giveBack(branch, true);
            workspace.giveBack(branch, true);
            assertThat(root.resolve(branch).toFile().list()).containsExactly(branch + ".txt");
        }
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("main", "topic");
    }

    @Test
    void anothersFilesGoOnlyOnceItIsKnownToHaveEnded() throws IOException {
        CellWorkspace first = ofBranch("main");
        first.take("first", null);
        Files.writeString(Path.of(first.temporary(), "secret"), "");
        CellWorkspace second = ofBranch("fork");
        assertThat(second.take("second", null)).isEqualTo("first");
        second.giveBack("second", true);
        assertThat(Path.of(first.path(), "main.txt")).exists();

        assertThat(second.take("second", "first")).isEqualTo("second");
        assertThat(new File(second.path()).list()).containsExactly("fork.txt");
        assertThat(Path.of(second.temporary())).isEmptyDirectory();
    }

    @Test
    void filesNeverGoBackOverThoseOfALaterBuild() throws IOException {
        CellWorkspace workspace = ofBranch("main");
        workspace.take("slow", null);
        Files.writeString(Files.createDirectory(root.resolve("main")).resolve("later.txt"), "");
        workspace.giveBack("slow", true);
        assertThat(root.toFile().list()).containsExactly("main");
        assertThat(root.resolve("main").toFile().list()).containsExactly("later.txt");
    }

    @Test
    void namesAreSafeShortAndDistinct() {
        List<String> paths = Stream.of(
                        "a b", "a_b", "a/b", "../..", "a@2", "2", "tmp", "x".repeat(300), "x".repeat(301))
                .map(cell -> CellWorkspace.of("/agent/workspace/job", "team/project", cell, 1)
                        .path())
                .toList();
        assertThat(paths)
                .doesNotHaveDuplicates()
                .allMatch(path -> path.matches("/agent/workspace/[\\w-]+@cell-[\\w.-]{1,49}"));
    }
}
