package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.incremental.KeptWorkspace;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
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
            copyHistory(directory);
            copyFiles(directory);
        }
        Map<String, String> revision = new LinkedHashMap<>();
        git("rev-parse", "HEAD").ifPresent(commit -> revision.put("GIT_COMMIT", commit.strip()));
        git("remote", "get-url", "origin").ifPresent(url -> revision.put("GIT_URL", url.strip()));
        return revision;
    }

    /** Builds ask git for their version. A shared clone borrows the project's objects and writes none there. */
    private void copyHistory(Path directory) throws IOException, InterruptedException {
        if (Files.exists(project().resolve(".git"))
                && git("clone", "--quiet", "--shared", "--no-checkout", ".", directory.toString())
                        .isPresent()) {
            git("-C", directory.toString(), "reset", "--quiet");
        }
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
        String ignored = git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
                .orElse("");
        Stream.of(ignored.split("\0"))
                .map(name -> project().resolve(name).normalize())
                .forEach(leftOut::add);
        List<String> files = new ArrayList<>();
        collect(project(), leftOut, files);
        return files;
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

    /** Empty where there is no git, or the project is not in a repository. */
    private Optional<String> git(String... arguments) throws IOException, InterruptedException {
        Optional<Path> git = build.host().which("git");
        if (git.isEmpty()) {
            return Optional.empty();
        }
        List<String> command =
                new ArrayList<>(List.of(git.get().toString(), "-C", project().toString()));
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
