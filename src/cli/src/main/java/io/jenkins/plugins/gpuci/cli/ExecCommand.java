package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.cli.support.StopOnExit;
import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.Leftovers;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.file.FileLease;
import io.jenkins.plugins.gpuci.engine.lease.file.FileLeases;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "exec",
        customSynopsis = "gpu-ci exec [KIND@VERSION]... [OPTION]... -- COMMAND...",
        description = "Runs a command with toolchains and leased cards, and exits with its status.")
final class ExecCommand extends Subcommand {

    @Parameters(
            paramLabel = "KIND@VERSION",
            description = "The toolchains, such as cuda@12.1; then -- and the command.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--gpus",
            paramLabel = "N",
            description = "Waits for so many cards, and shows the command only those.")
    private int gpus;

    @Option(names = "--label", paramLabel = "EXPRESSION", description = "Which cards will do (default: any).")
    private String label;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Fails if the cards are not free by then (default: no limit). The command is not timed.")
    private int timeoutSeconds;

    @Mixin
    private RequestOptions options;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> program = program();
        List<ToolchainRequest> requests = options.requests(words.subList(0, words.size() - program.size()));
        Need need = need();
        Host host = host();
        for (ToolchainRequest request : requests) {
            host = host.withEnvironment(sources.use(request, host).environment().applyTo(host.environment()));
        }
        StopOnExit stop = StopOnExit.arm();
        try (FileLease lease = need == null ? null : lease(need, host)) {
            return run(program, host, lease == null ? Map.of() : lease.variables(host.environment()));
        } catch (InterruptedException stopped) {
            return ExitCode.SOFTWARE;
        } finally {
            stop.finished();
        }
    }

    /** Null if no card is asked for. */
    private Need need() {
        boolean wanted = gpus != 0 || label != null;
        if (timeoutSeconds < 0 || (timeoutSeconds > 0 && !wanted)) {
            throw usage("--timeout is the seconds to wait for the cards of --gpus or --label.");
        }
        return checked(command, () -> wanted ? Need.of(label, gpus == 0 ? 1 : gpus) : null);
    }

    /** Picocli drops the {@code --}, which is all that parts the toolchains from the command. */
    private List<String> program() {
        List<String> typed = command.root().commandLine().getParseResult().originalArgs();
        int separator = typed.indexOf("--");
        if (separator < 0 || separator == typed.size() - 1) {
            throw usage("Give the command to run after --");
        }
        return typed.subList(separator + 1, typed.size());
    }

    private FileLease lease(Need need, Host host) throws IOException, InterruptedException {
        Inventory inventory = MachineProbe.inventory(host);
        inventory.problems().forEach(sources::report);
        return new FileLeases(Toolchains.defaultStore(host), host, Machine.local(inventory), sources::report)
                .acquire(need, List.of(), Duration.ofSeconds(timeoutSeconds));
    }

    private static int run(List<String> program, Host host, Map<String, String> lease)
            throws IOException, InterruptedException {
        List<String> resolved = new ArrayList<>(program);
        resolved.set(0, locate(program.get(0), host));
        ProcessBuilder builder = host.process(resolved).inheritIO();
        lease.forEach(
                (name, value) -> builder.environment().compute(name, (key, old) -> value.isEmpty() ? null : value));
        Process process = builder.start();
        try {
            return process.waitFor();
        } finally {
            if (process.isAlive()) {
                Leftovers.of(process).end();
            }
        }
    }

    /** Java would search this process's PATH, where the toolchain is not, and on Windows only for an exe. */
    private static String locate(String name, Host host) throws GpuCiException {
        File file = new File(name);
        if (file.getParent() != null) {
            return host.program(file).map(Path::toString).orElse(name);
        }
        return host.which(name)
                .orElseThrow(() -> new GpuCiException(name + " is not on PATH; "
                        + (host.program(file).isPresent()
                                ? "write ." + File.separator + name + " for the one here"
                                : "name the toolchain that has it before --")))
                .toString();
    }
}
