package io.jenkins.plugins.gpuci.plugin.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jenkins.plugins.git.GitSCMSource;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.jenkinsci.plugins.workflow.libs.SCMSourceRetriever;

/** Libraries and projects in git. A test needs no set-up for {@code @Library('gpu-ci')}, which the plugin carries. */
public final class GpuCiLibrary {
    private GpuCiLibrary() {}

    /** A folder's files as the library {@code gpu-ci}, at the default version {@code main}. */
    public static LibraryConfiguration configuration(Path files, Controller controller) throws Exception {
        GitSCMSource source = new GitSCMSource(commit(files, controller.newFolder()));
        source.setTraits(List.of(new jenkins.plugins.git.traits.BranchDiscoveryTrait()));
        LibraryConfiguration library = new LibraryConfiguration("gpu-ci", new SCMSourceRetriever(source));
        library.setDefaultVersion("main");
        library.setIncludeInChangesets(false);
        return library;
    }

    /** Commits a folder's files to the branch {@code main} of a new repository, and returns its URL. */
    public static String commit(Path files, Path repository) throws Exception {
        git(files, repository, "init", "--quiet", "--initial-branch=main");
        git(files, repository, "add", "--all");
        git(files, repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "All");
        git(files, repository, "config", "--unset", "core.worktree");
        return repository.toUri().toString();
    }

    private static void git(Path files, Path repository, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                "git", "-C", files.toString(), "--git-dir=" + repository.resolve(".git"), "--work-tree=" + files));
        command.addAll(List.of(arguments));
        Command.Completed result = new Command(command, System.getenv(), Duration.ofMinutes(1)).run();
        assertThat(result.status()).as(result.output()).isZero();
    }
}
