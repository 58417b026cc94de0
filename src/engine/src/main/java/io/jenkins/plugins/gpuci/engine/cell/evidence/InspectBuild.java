package io.jenkins.plugins.gpuci.engine.cell.evidence;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakeCache;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds out which of the enclosing toolchains a build has used. It answers null in a dry run.
 *
 * @param build CMake's build folder, or null if other commands have built somewhere in the current one
 */
public record InspectBuild(String build) implements Operation.OnAgent {
    private static final int NAMED_VARIABLES = 3;
    private static final Map<Kind, String> OPTION_WORDS =
            Map.of(Kind.CUDA, "CUDA|GPU", Kind.ROCM, "HIP|ROCM|GPU", Kind.OPENCL, "OPENCL|GPU");

    @Override
    public Compiled perform(BuildSite site) throws IOException {
        if (site.dryRun()) {
            return null;
        }
        Path folder = site.resolve(build == null ? "" : build);
        List<ToolchainTraces> toolchains = new ArrayList<>();
        for (Kind kind : Kind.SDKS) {
            if (site.toolchain(kind).isPresent()) {
                toolchains.add(new ToolchainTraces(site.toolchain(kind).get()));
            }
        }
        // Other generators, Windows's compilers and other people's commands may leave no trace of what they used.
        boolean traceable =
                read(folder, toolchains) && build != null && site.host().os() != Os.WINDOWS;
        List<String> used = new ArrayList<>();
        List<String> unused = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        for (ToolchainTraces each : toolchains) {
            (each.wasIncluded() ? used : traceable && !each.wasMentioned() ? unused : unknown).add(each.name());
        }
        CmakeCache cache = CmakeCache.in(folder);
        hostCompiler(cache).ifPresent(used::add);
        return new Compiled(used, unused, unknown, hints(folder, cache, toolchains));
    }

    /** Returns whether Make's rules or Ninja's log are there, as they are not in a folder that came from another agent. */
    private static boolean read(Path folder, List<ToolchainTraces> toolchains) throws IOException {
        boolean built = false;
        // What Python's packages bring was compiled elsewhere.
        boolean foreign = Folders.name(folder).equals(".git") || Files.exists(folder.resolve("pyvenv.cfg"));
        for (Path entry : foreign ? List.<Path>of() : Folders.list(folder)) {
            if (toolchains.stream().allMatch(ToolchainTraces::wasIncluded)) {
                break;
            }
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                built |= read(entry, toolchains);
            } else {
                built |= Set.of("build.make", ".ninja_log").contains(Folders.name(entry));
                for (ToolchainTraces toolchain : toolchains) {
                    toolchain.read(entry);
                }
            }
        }
        return built;
    }

    private static Optional<String> hostCompiler(CmakeCache cache) {
        return Stream.of("CMAKE_CXX_COMPILER", "CMAKE_C_COMPILER")
                .flatMap(compiler -> cache
                        .get(compiler + "_ID")
                        .flatMap(id -> cache.get(compiler + "_VERSION").map(version -> id + " " + version))
                        .stream())
                .map(name -> name.replaceFirst("^GNU ", "GCC "))
                .findFirst();
    }

    private static List<String> hints(Path folder, CmakeCache cache, List<ToolchainTraces> toolchains)
            throws IOException {
        List<String> words = toolchains.stream()
                .filter(each -> !each.wasIncluded())
                .map(each -> OPTION_WORDS.get(each.kind()))
                .toList();
        if (words.isEmpty()) {
            return List.of();
        }
        // The switch itself has a shorter name than the options that depend on it.
        Stream<String> off = cache.variables().keySet().stream()
                .filter(name -> name.matches("(?i)(\\w*_)?(" + String.join("|", words) + ")(_\\w*)?"))
                .filter(name -> cache.variables().get(name).matches("(?i)OFF|FALSE|NO|0"))
                .sorted(Comparator.comparingInt(String::length));
        Stream<String> undeclared = CmakeCache.undeclaredIn(folder).stream();
        return Stream.of(
                        naming("CMake was given what the project has no option for: ", undeclared),
                        naming("These options are off: ", off))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Without CMake's own variables, and those that gpu-ci gives it. */
    private static Optional<String> naming(String sentence, Stream<String> variables) {
        List<String> names = variables
                .filter(name -> !name.matches("CMAKE_.*|GPU_CI_.*|GPU_TARGETS"))
                .limit(NAMED_VARIABLES)
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(sentence + String.join(", ", names) + ".");
    }
}
