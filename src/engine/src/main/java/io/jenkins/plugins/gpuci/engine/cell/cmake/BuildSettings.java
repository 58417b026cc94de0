package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.cache.CompilerLauncher;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Resources.JobCount;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables that make any build parallel and cached. What the agent or the Jenkinsfile has set is kept. */
record BuildSettings(ProjectOptions options, BuildSite site) {
    static final String LEVEL = "CMAKE_BUILD_PARALLEL_LEVEL";

    /** Those of PyTorch's extensions and of Cargo. They lift a project's own limit, so they take no default. */
    private static final List<String> OTHER_LEVELS = List.of("MAX_JOBS", "CARGO_BUILD_JOBS");

    /** Tells an enclosing block's default, which a build inside chooses afresh, from somebody's decision. */
    private static final String DEFAULTED = "GPU_CI_DEFAULT_JOBS";

    private static final Pattern MAKE_JOBS = Pattern.compile("(?:^|\\s)(?:-j\\s*|--jobs[= ])(\\d+)");

    Map<String, String> variables() throws IOException, InterruptedException {
        Optional<JobCount> asked = asked();
        JobCount count = asked.isPresent()
                ? asked.get()
                : Resources.at(site, site.isInContainer()).jobsAmong(site.builds());
        site.log().accept(count.toString());
        String jobs = String.valueOf(count.jobs());
        Map<String, String> variables = new TreeMap<>(Map.of("GPU_CI_JOBS", jobs, LEVEL, jobs));
        variables.put(DEFAULTED, asked.isEmpty() ? jobs : "");
        if (options.jobs() > 0) {
            OTHER_LEVELS.stream()
                    .filter(name -> site.variable(name).isEmpty())
                    .forEach(name -> variables.put(name, jobs));
        }
        Optional<CompilerLauncher> launcher = CompilerLauncher.at(site).filter(any -> options.ccache());
        variables.putAll(launcher.isPresent() ? launcher.get().variables(site) : CompilerLauncher.withdrawal(site));
        return variables;
    }

    /** In CMake's own order. Its command line would overrule MAKEFLAGS, so that number is passed on. */
    private Optional<JobCount> asked() throws IOException {
        Optional<Preset> preset = Values.given(options.preset()).isPresent()
                ? CmakeProject.of(options, site).buildPreset()
                : Optional.empty();
        Optional<String> make = site.variable("MAKEFLAGS").stream()
                .flatMap(flags -> MAKE_JOBS.matcher(flags).results())
                .map(found -> found.group(1))
                .reduce((earlier, later) -> later);
        return Stream.of(
                        count(Optional.of(String.valueOf(options.jobs())), "the option jobs"),
                        count(decided(LEVEL), LEVEL),
                        count(
                                preset.map(build -> String.valueOf(
                                        build.fields().path("jobs").intValue())),
                                "the build preset"),
                        count(preset.map(build -> build.environment().get(LEVEL)), "the build preset"),
                        count(make, "MAKEFLAGS"))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<JobCount> count(Optional<String> number, String source) {
        return number.map(String::strip)
                .filter(text -> text.matches("0*[1-9]\\d{0,8}"))
                .map(text -> new JobCount(Integer.parseInt(text), source + " says"));
    }

    private Optional<String> decided(String name) {
        return site.variable(name).filter(value -> !site.variable(DEFAULTED).equals(Optional.of(value)));
    }
}
