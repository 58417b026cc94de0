package io.jenkins.plugins.gpuci.engine.cmake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks what configuring found, and plans the commands that build and install. */
record Building(CmakeProject project) {
    CmakePlan plan() throws IOException {
        ProjectOptions options = project.options();
        CmakeCache cache = CmakeCache.in(project.buildFolder());
        new FoundToolchains(cache, project.site()).check();
        new CompileOptions(project).requireAdded(cache);
        Optional<Preset> preset = project.buildPreset();
        String configuration = configuration(cache, preset);
        Map<String, String> environment = new HashMap<>();
        List<CmakePlan.Invocation> commands = new ArrayList<>();
        String presetName = preset.map(Preset::name).orElse(options.buildPreset());
        // CMake applies a build preset to its binaryDir only. One that is unknown here is CMake's to refuse.
        if (LibraryValues.given(presetName).isPresent()
                && (preset.isEmpty() || project.binaryDir().equals(Optional.of(project.buildFolder())))) {
            Words build = new Words("cmake", "--build", "--preset", presetName)
                    .option("--config", configuration)
                    .option("--parallel", options.jobs())
                    .option("--target", options.targets());
            commands.add(new CmakePlan.Invocation(
                    "build", "Build", project.site().unlessCurrent(project.source()), build.list()));
        } else {
            commands.add(new CmakePlan.Invocation("build", "Build", "", spelledOut(preset, configuration)));
            preset.ifPresent(found -> environment.putAll(found.environment()));
            // BuildSettings has weighed the preset's number against the others.
            environment.remove(BuildSettings.LEVEL);
        }
        if (LibraryValues.given(options.install()).isPresent()) {
            Words install = new Words("cmake", "--install", project.build()).option("--config", configuration);
            commands.add(new CmakePlan.Invocation("install", "Install", "", install.list()));
        }
        BuiltAs built = new BuiltAs(
                Preset.slashed(project.source()),
                options.preset(),
                configuration,
                LibraryValues.given(options.buildType()).isPresent());
        return new CmakePlan(project.build(), commands, environment, built.fileIn(project.buildFolder()));
    }

    /** The options win over the preset, as they would on CMake's command line. */
    private List<String> spelledOut(Optional<Preset> preset, String configuration) {
        ProjectOptions options = project.options();
        Words build = new Words("cmake", "--build", project.build())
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
    private String configuration(CmakeCache cache, Optional<Preset> preset) {
        if (cache.isSingleConfiguration()) {
            return cache.get("CMAKE_BUILD_TYPE").orElse("");
        }
        List<String> offered =
                List.of(cache.get("CMAKE_CONFIGURATION_TYPES").orElse("Release").split(";"));
        return LibraryValues.given(project.options().buildType())
                .or(() -> preset.flatMap(build -> build.text("configuration")))
                .or(() -> project.presets()
                        .sameNamed("test", project.options().preset())
                        .flatMap(test -> test.text("configuration")))
                .or(() -> cache.get("CMAKE_BUILD_TYPE"))
                .or(() -> cache.get("CMAKE_DEFAULT_BUILD_TYPE"))
                .orElse(preset.isEmpty() && offered.contains("Release") ? "Release" : offered.get(0));
    }
}
