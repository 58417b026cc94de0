package io.jenkins.plugins.gpuci.engine.toolchain.source;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.store.DiskSpace;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StagingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has {@code micromamba} solve, download and verify packages from conda-forge, with its cache in the store. */
public final class Micromamba {
    private static final Duration INDEX_DEADLINE = Duration.ofMinutes(10);
    private static final Duration INSTALL_DEADLINE = Duration.ofHours(2);

    private final SourceContext context;
    private final Path program;

    public record CondaPackage(String name, String version, String build, List<String> depends, Archive archive) {
        public Version release() {
            return Version.leading(version).orElse(Version.LATEST);
        }
    }

    public Micromamba(SourceContext context) throws Unavailable {
        this.context = context;
        program = context.host()
                .which("micromamba")
                .or(() -> context.host().variable("MAMBA_EXE").map(Path::of).filter(Files::isExecutable))
                .orElseThrow(() -> new Unavailable("micromamba is not on PATH"))
                .toAbsolutePath();
    }

    /** Every build of a package. */
    public List<CondaPackage> search(String name) throws IOException, InterruptedException {
        try (StagingFolder staging = StagingFolder.open(context.store())) {
            Command.Completed result = run(staging, INDEX_DEADLINE, List.of("search", "--json", name));
            return packages(json(result, name).at("/result/pkgs"));
        }
    }

    /** The packages that some specifications come to. */
    public List<CondaPackage> solve(List<String> specifications) throws IOException, InterruptedException {
        try (StagingFolder staging = StagingFolder.open(context.store())) {
            List<String> arguments = new ArrayList<>(List.of(
                    "create",
                    "--json",
                    "--dry-run",
                    "--prefix",
                    staging.newPlace().toString()));
            arguments.addAll(specifications);
            Command.Completed result = run(staging, INDEX_DEADLINE, arguments);
            return packages(json(result, String.join(" ", specifications)).at("/actions/LINK"));
        }
    }

    /** Installs packages in a scratch folder, with the paths inside them made out for their final place. */
    public Unpacked create(List<CondaPackage> packages, Path finalPlace, StagingFolder staging)
            throws IOException, InterruptedException {
        long size = Archive.totalSize(archives(packages));
        DiskSpace.of(context.store().root()).require(size);
        context.progress()
                .log("micromamba is installing " + packages.size() + " packages (" + Sizes.format(size) + ")");
        Path prefix = staging.newPlace();
        List<String> arguments = new ArrayList<>(List.of(
                "create", "--quiet", "--prefix", prefix.toString(), "--relocate-prefix", finalPlace.toString()));
        packages.forEach(each -> arguments.add(each.name() + "==" + each.version() + "=" + each.build()));
        Command.Completed result = run(staging, INSTALL_DEADLINE, arguments);
        if (!result.succeeded()) {
            throw new GpuCiException("micromamba failed (" + result.lastWords()
                    + "). Check the free space and the route to conda-forge.");
        }
        return Unpacked.scan(prefix);
    }

    /** The release of one of the packages that were solved for. */
    public static Version releaseOf(String name, List<CondaPackage> packages) throws Unavailable {
        return packages.stream()
                .filter(each -> each.name().equals(name))
                .map(CondaPackage::release)
                .findFirst()
                .orElseThrow(() -> new Unavailable("micromamba left out " + name));
    }

    public static List<Archive> archives(List<CondaPackage> packages) {
        return packages.stream().map(CondaPackage::archive).toList();
    }

    private Command.Completed run(StagingFolder staging, Duration deadline, List<String> arguments)
            throws IOException, InterruptedException {
        String subdirectory =
                switch (context.platform()) {
                    case LINUX_X86_64 -> "linux-64";
                    case LINUX_SBSA, LINUX_AARCH64 -> "linux-aarch64";
                    case WINDOWS_X86_64 -> "win-64";
                };
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(arguments);
        command.addAll(List.of("--yes", "--override-channels", "--channel", "conda-forge", "--platform", subdirectory));

        Path cache = staging.cache("conda-forge");
        Map<String, String> environment = context.onlineEnvironment();
        environment.put("MAMBA_ROOT_PREFIX", cache.toString());
        environment.put("CONDA_PKGS_DIRS", cache.resolve("pkgs").toString());
        environment.put("MAMBA_REGISTER_ENVS", "false");
        // It fails in a working folder that its user cannot enter, as after sudo -u in root's home.
        return staging.exclusively(
                "conda-forge", context.progress(), () -> new Command(command, environment, deadline).runIn(cache));
    }

    private static JsonNode json(Command.Completed result, String asked) throws Unavailable {
        // Warnings share the stream, ahead of the document.
        Matcher start = Pattern.compile("(?m)^\\{").matcher(result.output());
        JsonNode document;
        try {
            document = Json.MAPPER.readTree(start.find() ? result.output().substring(start.start()) : "{}");
        } catch (JacksonException e) {
            document = Json.MAPPER.createObjectNode();
        }
        if (!result.succeeded() || document.isEmpty()) {
            String cause = document.path("log_history")
                    .valueStream()
                    .filter(entry -> entry.path("level").asText().matches("error|critical"))
                    .map(entry -> entry.path("message").asText())
                    .findFirst()
                    .orElse(result.output());
            throw new Unavailable("micromamba cannot provide " + asked + " ("
                    + new Command.Completed(result.status(), cause.replaceAll("[└├│─]", "")).lastWords() + ")");
        }
        return document;
    }

    private static List<CondaPackage> packages(JsonNode list) {
        return list.valueStream()
                .map(each -> new CondaPackage(
                        each.path("name").asText(),
                        each.path("version").asText(),
                        each.path("build").asText(),
                        each.path("depends").valueStream().map(JsonNode::asText).toList(),
                        Archive.at(
                                each.path("url").asText(),
                                each.path("size").asLong(),
                                each.path("sha256").asText(null))))
                .toList();
    }
}
