package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Invocation;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans the commands that configure a project.
 *
 * @param guessed whether the options' architectures are a cell's default, which the Jenkinsfile did not name
 */
public record Configure(ProjectOptions options, boolean guessed) implements Operation.OnAgent {
    private static final String DEFAULTS = "defaults.cmake";

    @Override
    public CmakePlan perform(BuildSite site) throws IOException, InterruptedException {
        CmakeProject project = CmakeProject.of(options, site);
        WindowsGenerator windows = new WindowsGenerator(project);
        CompileOptions added = CompileOptions.of(project);
        String build = project.build();
        List<Invocation> commands = new ArrayList<>();
        if (options.fresh()
                && Stream.of("CMakeCache.txt", "CMakeFiles")
                        .map(project.buildFolder()::resolve)
                        .anyMatch(Files::exists)) {
            // The cache would keep an earlier build's compiler. This is --fresh, which CMake before 3.24 lacks.
            List<String> forget = List.of("cmake", "-E", "rm", "-rf", build + "/CMakeCache.txt", build + "/CMakeFiles");
            commands.add(new Invocation("configure", "Forget the last configuration", forget));
        }
        Words configure = new Words("cmake", "-S", options.source(), "-B", build)
                .option("--preset", options.preset())
                .option("-G", options.generator())
                .add(added.withdrawal())
                .add(Definitions.flags(definitions(site)))
                .add(options.arguments())
                .add(windows.arguments())
                .option("-C", project.ownFile(DEFAULTS))
                .add(added.arguments());
        commands.add(new Invocation("configure", "Configure", configure.list()).with(windows.compilers()));

        Map<Path, String> files = new HashMap<>();
        files.put(project.site().resolve(project.ownFile(DEFAULTS)), Texts.resource(Configure.class, DEFAULTS));
        if (added.areWanted()) {
            files.put(
                    project.site().resolve(project.ownFile(CompileOptions.SCRIPT)),
                    added.fillIn(Texts.resource(Configure.class, CompileOptions.SCRIPT)));
        }
        site.write(files);
        boolean named = !guessed && !options.architectures().isEmpty();
        Map<String, String> variables = new ToolVariables(site)
                .offer(AmdTarget.hipccVariables(architectures(site, true).orElse(List.of())), named)
                .toSet();
        variables.putAll(new BuildSettings(options, site).variables());
        return new CmakePlan(build, commands, variables, false);
    }

    private Map<String, Object> definitions(BuildSite site) {
        Map<String, Object> all = new LinkedHashMap<>();
        Values.given(options.buildType())
                .or(() -> Optional.of("Release")
                        .filter(type -> Values.given(options.preset()).isEmpty()))
                .ifPresent(type -> all.put("CMAKE_BUILD_TYPE", type));
        Values.given(options.install()).ifPresent(prefix -> all.put("CMAKE_INSTALL_PREFIX", site.absolute(prefix)));
        architectures(site, false).ifPresent(targets -> all.put("CMAKE_CUDA_ARCHITECTURES", targets));
        architectures(site, true).ifPresent(targets -> {
            all.put("CMAKE_HIP_ARCHITECTURES", targets);
            // What ROCm's own CMake package reads, in projects that compile HIP as C++.
            all.put("GPU_TARGETS", targets);
        });
        all.putAll(options.definitions());
        return all;
    }

    /** Those asked for, or else those of the leased cards. */
    private Optional<List<String>> architectures(BuildSite site, boolean ofRocm) {
        Stream<String> all = options.architectures().isEmpty()
                ? site.host().variable("GPU_CI_ARCHITECTURES").stream()
                        .flatMap(targets -> Stream.of(targets.split(";")))
                : options.architectures().stream();
        return Optional.of(all.filter(target -> AmdTarget.parse(target).isPresent() == ofRocm)
                        .toList())
                .filter(targets -> !targets.isEmpty());
    }
}
