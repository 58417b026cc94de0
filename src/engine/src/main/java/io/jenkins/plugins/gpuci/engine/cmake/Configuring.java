package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.architecture.AmdTarget;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the commands that configure a project. */
record Configuring(CmakeProject project) {
    private static final String DEFAULTS = "defaults.cmake";

    CmakePlan plan() throws IOException {
        ProjectOptions options = project.options();
        WindowsGenerator windows = new WindowsGenerator(project);
        CompileOptions added = new CompileOptions(project);
        String build = project.build();
        List<CmakePlan.Invocation> commands = new ArrayList<>();
        if (options.fresh()) {
            // The cache would keep an earlier build's compiler. This is --fresh, which CMake before 3.24 lacks.
            List<String> forget = List.of("cmake", "-E", "rm", "-rf", build + "/CMakeCache.txt", build + "/CMakeFiles");
            commands.add(new CmakePlan.Invocation("configure", "Forget the last configuration", "", forget));
        }
        Words configure = new Words("cmake", "-S", options.source(), "-B", build)
                .option("--preset", options.preset())
                .option("-G", options.generator())
                .add(added.withdrawal())
                .add(Definitions.flags(definitions()))
                .add(options.arguments())
                .add(windows.arguments())
                .option("-C", project.ownFile(DEFAULTS))
                .add(added.arguments());
        commands.add(new CmakePlan.Invocation("configure", "Configure", "", configure.list()));

        Map<Path, String> files = new HashMap<>();
        files.put(project.site().resolve(project.ownFile(DEFAULTS)), script(DEFAULTS));
        if (added.areWanted()) {
            files.put(
                    project.site().resolve(project.ownFile(CompileOptions.SCRIPT)),
                    added.fillIn(script(CompileOptions.SCRIPT)));
        }
        return new CmakePlan(build, commands, windows.compilers(), files);
    }

    private static String script(String name) throws IOException {
        try (InputStream text = Configuring.class.getResourceAsStream(name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private Map<String, Object> definitions() {
        ProjectOptions options = project.options();
        Map<String, Object> all = new LinkedHashMap<>();
        LibraryValues.given(options.buildType())
                .or(() -> Optional.of("Release")
                        .filter(type -> LibraryValues.given(options.preset()).isEmpty()))
                .ifPresent(type -> all.put("CMAKE_BUILD_TYPE", type));
        LibraryValues.given(options.install())
                .ifPresent(
                        prefix -> all.put("CMAKE_INSTALL_PREFIX", project.site().absolute(prefix)));
        architectures("cuda").ifPresent(targets -> all.put("CMAKE_CUDA_ARCHITECTURES", targets));
        architectures("rocm").ifPresent(targets -> {
            all.put("CMAKE_HIP_ARCHITECTURES", targets);
            // What ROCm's own CMake package reads, in projects that compile HIP as C++.
            all.put("GPU_TARGETS", targets);
        });
        all.putAll(options.definitions());
        return all;
    }

    /** Those asked for, or else those of the leased cards. */
    private Optional<List<String>> architectures(String toolchain) {
        List<String> leased = project.site().host().variable("GPU_CI_ARCHITECTURES").stream()
                .flatMap(targets -> Stream.of(targets.split(";")))
                .filter(target -> AmdTarget.parse(target).isPresent() == toolchain.equals("rocm"))
                .toList();
        return Optional.of(Objects.requireNonNullElse(
                        project.options().architectures().get(toolchain), leased))
                .filter(targets -> !targets.isEmpty());
    }
}
