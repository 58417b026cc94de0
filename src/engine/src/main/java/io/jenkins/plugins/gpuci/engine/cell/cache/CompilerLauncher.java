package io.jenkins.plugins.gpuci.engine.cell.cache;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * {@code ccache.sh}, beside a build's directory. It makes a key for each file, since a hook or a
 * preset may change the compiler and its variables at any time.
 */
public record CompilerLauncher(Path path) {
    /** Added to a build's directory. A container sees this folder too, and cleaning the checkout spares it. */
    public static final String BESIDE = "@tmp/gpu-ci/ccache";

    /** Has its path, inside a block that caches compilers. */
    public static final String VARIABLE = "GPU_CI_CCACHE";

    private static final String TORCH = "PYTORCH_NVCC";

    /** Each finds its compiler as PyTorch would. */
    private static final Map<Kind, String> TORCH_COMPILERS = Map.of(
            Kind.CUDA, "${CUDA_HOME:-$CUDA_PATH}/bin/nvcc",
            Kind.ROCM, "${ROCM_HOME:-$ROCM_PATH}/bin/hipcc");

    static CompilerLauncher writeAt(BuildSite site) throws IOException {
        CompilerLauncher launcher = new CompilerLauncher(Path.of(site.directory() + BESIDE));
        Files.createDirectories(launcher.folder());
        writeScript(launcher.path(), Texts.resource(CompilerLauncher.class, "ccache.sh"));
        for (Map.Entry<Kind, String> compiler : TORCH_COMPILERS.entrySet()) {
            writeScript(
                    launcher.forTorch(compiler.getKey()),
                    "#!/bin/sh\nexec \"${0%/*}/ccache\" \"" + compiler.getValue() + "\" \"$@\"\n");
        }
        return launcher;
    }

    /** Replaces it in one move, since a parallel branch may be running it. */
    private static void writeScript(Path script, String text) throws IOException {
        Path draft = Files.createTempFile(Folders.parent(script), "draft", "");
        Files.writeString(draft, text);
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.move(draft, script, StandardCopyOption.ATOMIC_MOVE);
    }

    public static Optional<CompilerLauncher> at(BuildSite site) {
        return site.variable(VARIABLE).map(Path::of).map(CompilerLauncher::new);
    }

    Path folder() {
        return Folders.parent(path);
    }

    private Path forTorch(Kind toolchain) {
        return path.resolveSibling("torch-" + toolchain.id());
    }

    /**
     * Whether C++ must get no launcher beforehand. Where there is an nvcc, a project may send C++ to it through a
     * launcher of its own, as Kokkos does, and then works with no other.
     */
    public static boolean mustSpareCxx(BuildSite site) throws IOException, InterruptedException {
        return site.locate("nvcc").isPresent();
    }

    /** The variables by which CMake and PyTorch find it. A launcher that somebody has chosen is kept. */
    public Map<String, String> variables(BuildSite site) throws IOException, InterruptedException {
        Map<String, String> variables = withdrawal(site);
        for (String language : List.of("C", "CXX", "CUDA", "HIP")) {
            String name = "CMAKE_" + language + "_COMPILER_LAUNCHER";
            Optional<String> theirs = chosen(site, name);
            // A bare ccache gives wrong hits.
            if (theirs.isPresent() ? theirs.get().equals("ccache") : !(language.equals("CXX") && mustSpareCxx(site))) {
                variables.put(name, path.toString());
            }
        }
        List<Kind> toolchains = TORCH_COMPILERS.keySet().stream()
                .filter(kind -> site.toolchain(kind).isPresent())
                .toList();
        // PyTorch puts it into Ninja's rules as it is.
        if (toolchains.size() == 1
                && chosen(site, TORCH).isEmpty()
                && !path.toString().contains("$")) {
            variables.put(
                    TORCH, Shell.SH.script(List.of(forTorch(toolchains.get(0)).toString())));
        }
        return variables;
    }

    /** Removes those that an enclosing block has set, which may have been on another agent. */
    public static Map<String, String> withdrawal(BuildSite site) {
        Map<String, String> variables = new TreeMap<>();
        for (String name : site.host().environment().keySet()) {
            if (name.matches("CMAKE_\\w+_COMPILER_LAUNCHER|" + TORCH)
                    && chosen(site, name).isEmpty()) {
                variables.put(name, "");
            }
        }
        return variables;
    }

    private static Optional<String> chosen(BuildSite site, String name) {
        return site.variable(name).filter(value -> !value.contains("@tmp/gpu-ci/"));
    }
}
