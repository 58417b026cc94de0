package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What CMake's default generator on Windows, Visual Studio, needs or cannot do. */
record WindowsGenerator(CmakeProject project) {
    private static final String VISUAL_STUDIO = "Visual Studio";

    List<String> arguments() {
        if (needsNinja()) {
            return List.of("-G", "Ninja");
        }
        Optional<BuildSite.Enclosing> cuda = project.site().toolchain(Kind.CUDA);
        if (!onWindows()
                || cuda.isEmpty()
                || !chosen().orElse(VISUAL_STUDIO).startsWith(VISUAL_STUDIO)
                || argument("-T").isPresent()) {
            return List.of();
        }
        // Visual Studio knows only the toolkits that an installer has registered. Other generators refuse -T.
        Stream<String> others = project
                .preset()
                .filter(preset -> !preset.text("toolset/strategy").equals(Optional.of("external")))
                .flatMap(preset -> preset.text("toolset"))
                .or(() -> host().variable("CMAKE_GENERATOR_TOOLSET"))
                .stream()
                .flatMap(toolset -> Stream.of(toolset.split(",")))
                .filter(field -> !field.isEmpty() && !field.startsWith("cuda="));
        return List.of(
                "-T",
                Stream.concat(others, Stream.of("cuda=" + cuda.get().home())).collect(Collectors.joining(",")));
    }

    /** CMake refuses to mix ROCm's Clang with MSVC, so it compiles C and C++ too, unless another is named. */
    Map<String, String> compilers() {
        Map<String, String> variables = new TreeMap<>();
        host().variable("HIP_CLANG_PATH").filter(folder -> needsNinja()).ifPresent(folder -> {
            variables.put("CC", folder + "\\clang.exe");
            variables.put("CXX", folder + "\\clang++.exe");
        });
        variables.keySet().removeIf(name -> host().variable(name).isPresent());
        return variables;
    }

    /** Visual Studio cannot build HIP. A platform or a toolset is a way of asking for it all the same. */
    private boolean needsNinja() {
        return onWindows()
                && project.site().toolchain(Kind.ROCM).isPresent()
                && chosen().or(() -> argument("-A")).or(() -> argument("-T")).isEmpty();
    }

    private Optional<String> chosen() {
        return argument("-G")
                .or(() -> Values.given(project.options().generator()))
                .or(() -> project.preset().flatMap(preset -> preset.text("generator")))
                .or(() -> host().variable("CMAKE_GENERATOR"));
    }

    /** The value may follow the flag in the same word or in the next. */
    private Optional<String> argument(String flag) {
        Iterator<String> words = project.options().arguments().iterator();
        while (words.hasNext()) {
            String word = words.next();
            if (word.startsWith(flag)) {
                return Optional.of(word.equals(flag) && words.hasNext() ? words.next() : word.substring(flag.length()));
            }
        }
        return Optional.empty();
    }

    private boolean onWindows() {
        return host().os() == Os.WINDOWS;
    }

    private Host host() {
        return project.site().host();
    }
}
