package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.store.DiskSpace;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StagingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Has {@code apt-get} read this machine's sources and download from them, with no root. It keeps package lists of its
 * own in the store, since the machine's may be stale or absent.
 */
final class AptGet {
    private static final Duration DEADLINE = Duration.ofHours(1);
    private static final Pattern DOWNLOAD =
            Pattern.compile("(?m)^'(\\S+)' (([^_/\\s]+)_([^_/\\s]+)_\\w+\\.deb) (\\d{1,15}) SHA256:([0-9a-f]{64})");
    private static final String SETTINGS =
            """
            #clear APT::Update::Pre-Invoke;
            #clear APT::Update::Post-Invoke;
            #clear APT::Update::Post-Invoke-Success;
            APT::Install-Recommends "false";
            Acquire::ForceHash "sha256";
            Acquire::Languages "none";
            Debug::NoLocking "true";
            """;

    private final SourceContext context;
    private final StagingFolder staging;
    private final List<String> command;

    record Wanted(String name, String version, Archive archive) {}

    AptGet(SourceContext context, StagingFolder staging) throws IOException, InterruptedException {
        this.context = context;
        this.staging = staging;
        Path program = context.host().which("apt-get").orElseThrow(() -> new Unavailable("apt-get is not on PATH"));
        Path cache = staging.cache("apt");
        Files.createDirectories(cache.resolve("lists/partial"));
        Files.createDirectories(cache.resolve("archives/partial"));
        command = List.of(
                program.toString(),
                "--config-file=" + Files.writeString(staging.newPlace(), SETTINGS),
                "--option=Dir::State::lists=" + cache.resolve("lists"),
                "--option=Dir::Cache=" + cache,
                "--option=Dir::Cache::archives=" + cache.resolve("archives"),
                "--quiet=2");
    }

    /** One broken source is no reason to give up on the others, so a failure shows only in what is missing later. */
    void update() throws IOException, InterruptedException {
        Command.Completed result = run(List.of("update"), List.of(), staging.newPlace());
        if (!result.succeeded()) {
            context.progress().log("apt-get update reported: " + result.lastWords());
        }
    }

    /** What installing some packages would download on this machine. */
    List<Wanted> neededHere(List<String> packages) throws IOException, InterruptedException {
        return needed(List.of("install", "--print-uris"), packages);
    }

    /** The same, on a machine with nothing installed. */
    List<Wanted> neededAnywhere(List<String> packages) throws IOException, InterruptedException {
        return needed(List.of("install", "--print-uris", "--option=Dir::State::status=/dev/null"), packages);
    }

    private List<Wanted> needed(List<String> action, List<String> packages) throws IOException, InterruptedException {
        Command.Completed result = run(action, packages, staging.newPlace());
        if (!result.succeeded()) {
            throw new Unavailable(
                    "apt-get cannot provide " + String.join(", ", packages) + " (" + result.lastWords() + ")");
        }
        return DOWNLOAD.matcher(result.output())
                .results()
                .map(line -> new Wanted(
                        line.group(3),
                        line.group(4).replace("%3a", ":"),
                        new Archive(
                                line.group(2),
                                line.group(1).replaceFirst("//[^/]*@", "//"),
                                Long.valueOf(line.group(5)),
                                line.group(6))))
                .toList();
    }

    /** Downloads packages, and returns a transport that answers their addresses from the files. */
    Transport download(List<Wanted> packages) throws IOException, InterruptedException {
        Path folder = staging.newPlace();
        if (!packages.isEmpty()) {
            long size = Archive.totalSize(packages.stream().map(Wanted::archive).toList());
            DiskSpace.of(context.store().root()).require(size);
            context.progress()
                    .log("apt-get is downloading " + packages.size() + " packages (" + Sizes.format(size) + ")");
            List<String> exact = packages.stream()
                    .map(each -> each.name() + "=" + each.version())
                    .toList();
            Command.Completed result = run(List.of("download"), exact, folder);
            if (!result.succeeded()) {
                String cause = "apt-get could not download (" + result.lastWords() + ")";
                throw result.output().contains("Hash Sum mismatch")
                        ? new GpuCiException("Wrong checksum: " + cause + ". Check this machine's apt mirror.")
                        : new Unavailable(cause);
            }
        }
        Map<String, Path> files = new HashMap<>();
        packages.forEach(each ->
                files.put(each.archive().url(), folder.resolve(each.archive().name())));
        return (url, range) -> new Transport.Response(200, Map.of(), Files.newInputStream(files.get(url)));
    }

    private Command.Completed run(List<String> action, List<String> packages, Path folder)
            throws IOException, InterruptedException {
        // "download" writes to the working folder only.
        List<String> arguments = new ArrayList<>(
                List.of("env", "--chdir", Files.createDirectories(folder).toString()));
        Stream.of(command, action, packages).forEach(arguments::addAll);
        Map<String, String> environment = context.onlineEnvironment();
        environment.put("LC_ALL", "C");
        return staging.exclusively("apt", context.progress(), new Command(arguments, environment, DEADLINE)::run);
    }
}
