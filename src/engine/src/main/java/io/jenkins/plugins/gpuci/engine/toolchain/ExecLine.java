package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The {@code gpu-ci exec} command that gives a person the toolchain that a build was given. It holds no login. */
public record ExecLine(ToolchainRequest request, Toolchain given, ToolchainSettings settings) {
    /** For a build's log. */
    public String announcement() {
        return "To reproduce: "
                + (given.environment().os() == Os.WINDOWS
                        ? words().stream().map(ExecLine::forBatchFile).collect(Collectors.joining(" "))
                                + " -- powershell"
                        : Shell.SH.command(words()) + " -- bash");
    }

    /** PowerShell drops its own quotes, and then cmd, which runs {@code gpu-ci.cmd}, would act on these signs. */
    private static String forBatchFile(String word) {
        return Shell.POWERSHELL.command(List.of(word.matches("\\S*[&|<>^]\\S*") ? '"' + word + '"' : word));
    }

    private List<String> words() {
        ToolchainRequest exact = request.pinnedTo(given);
        List<String> words =
                new ArrayList<>(List.of("gpu-ci", "exec", exact.kind().id() + "@" + exact.version()));
        exact.components().forEach(name -> words.addAll(List.of("--component", name)));
        // They choose among AMD's archives, and among the releases of NVIDIA's libraries.
        exact.architectures().forEach(name -> words.addAll(List.of("--architecture", name)));
        words.addAll(List.of("--source", given.source().id()));
        ChosenCompiler compiler = given.hostCompiler();
        if (compiler != null) {
            if (compiler.source() != Source.SYSTEM && compiler.source() != given.source()) {
                words.addAll(List.of("--source", compiler.source().id()));
            }
            words.addAll(List.of("--host-compiler", compiler.compiler().toString()));
        }
        if (given.source() == Source.VENDOR) {
            settings.mirrors().forEach((kind, mirror) -> {
                if (kind == given.kind() || given.libraries().keySet().stream().anyMatch(kind::equals)) {
                    words.addAll(List.of("--mirror", kind.id() + "=" + mirror.url()));
                }
            });
        }
        return words;
    }
}
