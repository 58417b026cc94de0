package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.KeptWorkspace;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code checkout scm}: copies the project as it is now, uncommitted changes included, less what git ignores. */
public record CheckoutStep(Build build) {
    private static final Duration GIT_DEADLINE = Duration.ofMinutes(5);
    private static final String SUBMODULE_MODE = "160000 ";
    private static final List<Map<String, String>> REMOTES = List.of(Map.of("name", "the project's folder"));

    /** The global {@code scm}, with what a pipeline needs to derive a checkout with options of its own. */
    public static final Map<String, Object> SCM =
            Map.of("branches", List.of(), "extensions", List.of(), "userRemoteConfigs", REMOTES);

    void addTo(Steps steps) {
        steps.add("checkout", this::checkout);
    }

    private Map<String, String> checkout(Call call) throws IOException, InterruptedException {
        if (!REMOTES.equals(call.arguments().get("userRemoteConfigs"))) {
            throw new Unsupported("checkout of anything but scm");
        }
        Path directory = Steps.directory(build, call);
        build.log().note("Checkout: " + project() + " into " + directory);
        if (!build.request().dryRun()) {
            if (Files.exists(project().resolve(".git"))
                    && build.host().which("git").isEmpty()) {
                throw new GpuCiException(
                        "git is not on PATH, and only it can tell which files of " + project() + " to leave out.");
            }
            copyHistory(project(), directory);
            copyFiles(directory);
        }
        Map<String, String> revision = new LinkedHashMap<>();
        git(project(), "rev-parse", "HEAD").ifPresent(commit -> revision.put("GIT_COMMIT", commit.strip()));
        origin(project()).ifPresent(url -> revision.put("GIT_URL", url));
        return revision;
    }

    /** Builds ask git for their version. A shared clone borrows the project's objects and writes none there. */
    private void copyHistory(Path from, Path to) throws IOException, InterruptedException {
        if (!Files.exists(from.resolve(".git"))
                || git(from, "clone", "--shared", "--no-checkout", ".", to.toString())
                        .isEmpty()) {
            return;
        }
        git(to, "reset", "--quiet");
        // A submodule's address may be relative to the origin's. A push stays in the workspace.
        git(to, "config", "remote.origin.url", origin(from).orElse(from.toString()));
        git(to, "config", "remote.origin.pushurl", ".");
        for (String submodule : submodules(from)) {
            copyHistory(from.resolve(submodule), to.resolve(submodule));
            // Otherwise "git submodule update" would undo a move to another commit that is not yet committed.
            git(to, "update-index", "--add", "--", submodule);
        }
    }

    /** Those that are checked out. */
    private List<String> submodules(Path repository) throws IOException, InterruptedException {
        return listFiles(repository, "--stage")
                .filter(entry -> entry.startsWith(SUBMODULE_MODE))
                .map(entry -> entry.split("\t", 2)[1])
                .filter(path -> Files.exists(repository.resolve(path).resolve(".git")))
                .toList();
    }

    private void copyFiles(Path directory) throws IOException, InterruptedException {
        List<String> files = files();
        FileSets.copyAsNew(project(), files, directory);
        Optional<KeptWorkspace> kept = build.folder().kept(directory);
        if (kept.isPresent()) {
            for (String file : files) {
                kept.get().backdateIfUnchanged(directory.resolve(file));
            }
        }
    }

    private List<String> files() throws IOException, InterruptedException {
        Set<Path> leftOut = new HashSet<>(Set.of(Folders.parent(build.folder().path())));
        addIgnored(project(), leftOut);
        List<String> files = new ArrayList<>();
        collect(project(), leftOut, files);
        return files;
    }

    private void addIgnored(Path repository, Set<Path> leftOut) throws IOException, InterruptedException {
        listFiles(repository, "--others", "--ignored", "--exclude-standard", "--directory")
                .forEach(name -> leftOut.add(repository.resolve(name).normalize()));
        for (String submodule : submodules(repository)) {
            addIgnored(repository.resolve(submodule), leftOut);
        }
    }

    private void collect(Path folder, Set<Path> leftOut, List<String> files) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(each -> !each.endsWith(".git") && !leftOut.contains(each))
                    .toList()) {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    collect(entry, leftOut, files);
                } else {
                    files.add(project().relativize(entry).toString());
                }
            }
        }
    }

    private Stream<String> listFiles(Path repository, String... options) throws IOException, InterruptedException {
        String[] command =
                Stream.concat(Stream.of("ls-files", "-z"), Stream.of(options)).toArray(String[]::new);
        return Stream.of(git(repository, command).orElse("").split("\0")).filter(entry -> !entry.isEmpty());
    }

    private Optional<String> origin(Path repository) throws IOException, InterruptedException {
        return git(repository, "remote", "get-url", "origin").map(String::strip);
    }

    /** Empty where there is no git, or the project is not in a repository. */
    private Optional<String> git(Path repository, String... arguments) throws IOException, InterruptedException {
        Optional<Path> git = build.host().which("git");
        if (git.isEmpty()) {
            return Optional.empty();
        }
        List<String> command = new ArrayList<>(List.of(git.get().toString(), "-C", repository.toString()));
        command.addAll(List.of(arguments));
        // A git hook exports these, and they would turn the commands on the user's own index.
        Map<String, String> environment = new HashMap<>(build.host().environment());
        environment.keySet().removeAll(Set.of("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"));
        Command.Completed result = new Command(command, environment, GIT_DEADLINE).run();
        return result.succeeded() ? Optional.of(result.output()) : Optional.empty();
    }

    private Path project() {
        return build.request().project();
    }
}
