package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command asks of its toolchains beyond their versions. */
final class RequestOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--component",
            paramLabel = "NAME",
            description = "A library or tool to add, such as cublas or cudnn@9.1.")
    private List<String> components = new ArrayList<>();

    @Option(
            names = "--architecture",
            paramLabel = "NAME",
            description = "A card to compile for, such as 60 or gfx90a. It steers a floating version.")
    private List<String> architectures = new ArrayList<>();

    @Option(
            names = "--host-compiler",
            paramLabel = "gcc@N|clang@N",
            description = "The compiler for host code: this machine's, or else conda-forge's.")
    private String hostCompiler;

    /** The options are for the CUDA or ROCm among the toolchains, or else for the only one. */
    List<ToolchainRequest> requests(List<String> toolchains) {
        return Subcommand.checked(command, () -> parse(toolchains));
    }

    private List<ToolchainRequest> parse(List<String> toolchains) throws GpuCiException {
        List<ToolchainRequest> plain = new ArrayList<>();
        for (String wanted : toolchains) {
            plain.add(ToolchainRequest.parse(wanted, List.of(), List.of()));
        }
        List<ToolchainRequest> meant = plain.stream()
                .filter(request -> request.kind() != Kind.OPENCL || plain.size() == 1)
                .toList();
        requireUnambiguous(meant.size());
        List<ToolchainRequest> requests = new ArrayList<>();
        for (ToolchainRequest request : plain) {
            requests.add(
                    meant.contains(request)
                            ? ToolchainRequest.of(request.kind(), request.version(), components, architectures)
                                    .withHostCompiler(hostCompiler)
                            : request);
        }
        return requests;
    }

    private void requireUnambiguous(int toolchains) throws GpuCiException {
        boolean forOne = !components.isEmpty() || !architectures.isEmpty();
        if (toolchains == 0 && (forOne || hostCompiler != null)) {
            throw new GpuCiException(
                    "--component, --architecture and --host-compiler need a toolchain, such as cuda@12.6.");
        }
        if (toolchains > 1 && forOne) {
            throw new GpuCiException("--component and --architecture could be meant for either toolchain."
                    + " Give each a command of its own, the second inside or after the first.");
        }
    }
}
