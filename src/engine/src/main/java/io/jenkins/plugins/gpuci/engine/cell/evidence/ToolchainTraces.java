package io.jenkins.plugins.gpuci.engine.cell.evidence;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the files in which compilers list the headers that they read, and CMake's rules, show of one toolchain. */
final class ToolchainTraces {
    private static final Pattern HEADERS_READ = Pattern.compile(".*\\.(d|depend)|\\.ninja_deps");
    private static final Pattern RULES = Pattern.compile("(build|flags)\\.make|link\\.txt|.*\\.(ninja|rsp)");

    /** Ninja's rule for configuring again names every script that CMake read. */
    private static final Pattern NO_COMMAND = Pattern.compile(": (RERUN_CMAKE|phony)\\b");

    /**
     * @param headers those below {@code include} that any code for a card includes. Thrust's alone are no such sign.
     * @param commands a regular expression for the ways to call it without its path
     */
    private record Signs(List<String> headers, String commands) {}

    private static final Map<Kind, Signs> SIGNS = Map.of(
            Kind.CUDA,
                    new Signs(
                            List.of("cuda.h", "cuda_runtime_api.h", "nvrtc.h"), "\\bnvcc\\b|-l(cu|nv)|nvptx|-cuda\\b"),
            Kind.ROCM,
                    new Signs(
                            List.of("hip/hip_runtime_api.h", "hip/hiprtc.h", "hsa/hsa.h"),
                            "\\bhipcc\\b|-lamdhip|offload-arch"),
            Kind.OPENCL, new Signs(List.of("CL/cl.h"), "-lOpenCL"));

    private final BuildSite.Enclosing toolchain;
    private final Pattern header;
    private final Pattern mention;
    private boolean included;
    private boolean mentioned;

    ToolchainTraces(BuildSite.Enclosing toolchain) throws IOException {
        this.toolchain = toolchain;
        String home = Stream.of(toolchain.home(), new File(toolchain.home()).getCanonicalPath())
                .map(path -> Pattern.quote(path.replace('\\', '/') + "/"))
                .distinct()
                .collect(Collectors.joining("|", "(?:", ")"));
        Signs signs = SIGNS.get(toolchain.kind());
        StringJoiner headers = new StringJoiner("|");
        for (String below : signs.headers()) {
            File file = new File(toolchain.home(), "include/" + below);
            headers.add(home + "[^\\s\\x00]*/" + Pattern.quote(file.getName()));
            // Of a system header that is a link, GCC lists the target if that is shorter.
            headers.add(Pattern.quote(file.getCanonicalPath().replace('\\', '/')));
        }
        header = Pattern.compile(headers.toString());
        mention = Pattern.compile(home + "|" + signs.commands());
    }

    void read(Path file) throws IOException {
        String name = Folders.name(file);
        if (!included && HEADERS_READ.matcher(name).matches()) {
            included = header.matcher(unescaped(file)).find();
        } else if (!included && !mentioned && RULES.matcher(name).matches()) {
            mentioned = unescaped(file)
                    .lines()
                    .anyMatch(line -> mention.matcher(line).find()
                            && !NO_COMMAND.matcher(line).find());
        }
    }

    Kind kind() {
        return toolchain.kind();
    }

    String name() {
        return toolchain.kind().displayName() + " " + toolchain.version();
    }

    /** Whether some source was compiled with its headers. */
    boolean wasIncluded() {
        return included;
    }

    /** Whether a rule names it, as a custom command or a link may. */
    boolean wasMentioned() {
        return mentioned;
    }

    /** Make and Ninja each have their own way to write a space in a path. */
    private static String unescaped(Path file) throws IOException {
        return Texts.in(file).replace("\\ ", " ").replace("$ ", " ").replace('\\', '/');
    }
}
