package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Invocation;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks what configuring found, and plans the commands that build and install. */
public record Compile(ProjectOptions options) implements Operation.OnAgent {
    @Override
    public CmakePlan perform(BuildSite site) throws IOException, InterruptedException {
        CmakeProject project = CmakeProject.of(options, site);
        CmakeCache cache = CmakeCache.in(project.buildFolder());
        new FoundToolchains(cache, site).check();
        CompileOptions.requireAdded(project, cache);
        CompileOptions.requireNoneDisplaced(project, cache);
        Optional<Preset> preset = project.buildPreset();
        String configuration = configuration(project, cache, preset);
        List<Invocation> commands = new ArrayList<>();
        String presetName = preset.map(Preset::name).orElse(options.buildPreset());
        // CMake applies a build preset to its binaryDir only. One that is unknown here is CMake's to refuse.
        if (Values.given(presetName).isPresent()
                && (preset.isEmpty() || project.binaryDir().equals(Optional.of(project.buildFolder())))) {
            Words build = new Words("cmake", "--build", "--preset", presetName)
                    .option("--config", configuration)
                    .option("--parallel", options.jobs())
                    .option("--target", options.targets());
            commands.add(new Invocation("build", "Build", build.list()).in(site.unlessCurrent(project.source())));
        } else {
            Map<String, String> variables = new HashMap<>(
                    preset.isEmpty()
                            ? Map.of()
                            : preset.get().on(site.hostOfCommands()).environment());
            // BuildSettings has weighed the preset's number against the others.
            variables.remove(BuildSettings.LEVEL);
            // Docker Pipeline drops a command's PATH, so CMake sets that one.
            String path = variables.remove("PATH");
            Words build = path == null
                    ? new Words("cmake")
                    : new Words(
                            "cmake",
                            "-E",
                            "env",
                            "PATH=" + path,
                            cache.get("CMAKE_COMMAND").orElse("cmake"));
            build.add(spelledOut(project, preset, configuration));
            commands.add(new Invocation("build", "Build", build.list()).with(variables));
        }
        if (Values.given(options.install()).isPresent()) {
            Words install = new Words("cmake", "--install", project.build()).option("--config", configuration);
            commands.add(new Invocation("install", "Install", install.list()));
        }
        BuiltAs built = new BuiltAs(
                Folders.slashed(project.source()),
                options.preset(),
                configuration,
                Values.given(options.buildType()).isPresent(),
                options.keepsAssertions());
        site.write(built.fileIn(project.buildFolder()));
        return new CmakePlan(project.build(), commands, new HashMap<>(), true);
    }

    /** The options win over the preset, as they would on CMake's command line. */
    private List<String> spelledOut(CmakeProject project, Optional<Preset> preset, String configuration) {
        Words build = new Words("--build", project.build())
                .option("--config", configuration)
                .option("--parallel", options.jobs());
        if (preset.isEmpty()) {
            return build.option("--target", options.targets()).list();
        }
        Preset own = preset.get();
        return build.option("--target", options.targets().isEmpty() ? own.texts("targets") : options.targets())
                .flag("--clean-first", own.isOn("cleanFirst"))
                .flag("--verbose", own.isOn("verbose"))
                .option("--", own.texts("nativeToolOptions"))
                .list();
    }

    /** Empty for a project that was configured with no build type. */
    private String configuration(CmakeProject project, CmakeCache cache, Optional<Preset> preset) {
        if (cache.isSingleConfiguration()) {
            return cache.get("CMAKE_BUILD_TYPE").orElse("");
        }
        List<String> offered =
                List.of(cache.get("CMAKE_CONFIGURATION_TYPES").orElse("Release").split(";"));
        return Values.given(options.buildType())
                .or(() -> preset.flatMap(build -> build.text("configuration")))
                .or(() -> project.presets()
                        .sameNamed("test", options.preset())
                        .flatMap(test -> test.text("configuration")))
                .or(() -> cache.get("CMAKE_BUILD_TYPE"))
                .or(() -> cache.get("CMAKE_DEFAULT_BUILD_TYPE"))
                .orElse(preset.isEmpty() && offered.contains("Release") ? "Release" : offered.get(0));
    }
}
