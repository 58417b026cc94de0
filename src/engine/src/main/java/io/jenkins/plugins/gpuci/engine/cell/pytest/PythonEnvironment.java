package io.jenkins.plugins.gpuci.engine.cell.pytest;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Python that runs the tests: the workspace's {@code .venv}, or else the build's own.
 *
 * @param variables those that it needs, beside the build's
 */
record PythonEnvironment(String program, boolean hasXdist, Map<String, String> variables) {
    private static final String VENV = ".venv";
    private static final String LIBRARY_PATH = "LD_LIBRARY_PATH";
    private static final String SURVEY = "gpu_ci_survey.py";

    /** @param shadowed the folders of wheels that bring a library which a toolchain has too */
    private record Packages(boolean hasPytest, boolean hasXdist, List<String> shadowed) {}

    /** @param folder one for gpu-ci's own modules */
    static PythonEnvironment find(BuildSite site, Path folder) throws IOException, InterruptedException {
        Host host = site.host();
        boolean windows = host.os() == Os.WINDOWS;
        String name = windows ? "python" : "python3";
        Map<String, String> variables = new TreeMap<>();
        prepend(variables, host, "PYTHONPATH", List.of(folder.toString()));
        if (site.dryRun()) {
            return new PythonEnvironment(name, true, variables);
        }
        Path venv = site.resolve(VENV);
        String program;
        if (Files.isRegularFile(venv.resolve("pyvenv.cfg"))) {
            Path programs = venv.resolve(windows ? "Scripts" : "bin");
            program = programs.resolve(host.os().executable("python")).toString();
            variables.put("VIRTUAL_ENV", venv.toString());
            prepend(variables, host, "PATH", List.of(programs.toString()));
        } else {
            program = site.locate(name)
                    .orElseThrow(() -> new GpuCiException("pytest needs Python, and there is neither a " + VENV
                            + " in the workspace nor a " + name + " on PATH."));
        }
        Packages survey = survey(site, program, folder);
        if (!survey.hasPytest()) {
            throw lacks(program, "pytest", "pytest");
        }
        // A wheel finds its own libraries through RUNPATH, which this variable overrules.
        prepend(variables, host, LIBRARY_PATH, survey.shadowed());
        return new PythonEnvironment(program, survey.hasXdist(), variables);
    }

    void requireXdist() throws GpuCiException {
        if (!hasXdist) {
            throw lacks(program, "pytest-xdist", "testsPerCard");
        }
    }

    private static Packages survey(BuildSite site, String program, Path folder)
            throws IOException, InterruptedException {
        site.write(Map.of(folder.resolve(SURVEY), Texts.resource(PythonEnvironment.class, SURVEY)));
        List<String> command =
                new ArrayList<>(List.of(program, folder.resolve(SURVEY).toString()));
        Stream.of(site.host().variable(LIBRARY_PATH).orElse("").split(":"))
                .filter(libraries -> Kind.SDKS.stream()
                        .flatMap(kind -> site.toolchain(kind).stream())
                        .anyMatch(toolchain -> libraries.startsWith(toolchain.home())))
                .forEach(command::add);
        String output = site.commands().output(command);
        String answer = output.lines()
                .filter(line -> line.startsWith("{\"hasPytest\""))
                .findFirst()
                .orElseThrow(() -> new GpuCiException(
                        "pytest cannot use " + program + ", which does not run. " + ReportLimits.text(output)));
        return Json.MAPPER.readValue(answer, Packages.class);
    }

    private static void prepend(Map<String, String> variables, Host host, String name, List<String> folders) {
        if (!folders.isEmpty()) {
            variables.put(
                    name,
                    Stream.concat(folders.stream(), host.variable(name).flatMap(Values::given).stream())
                            .collect(Collectors.joining(host.os().pathSeparator())));
        }
    }

    private static GpuCiException lacks(String program, String what, String option) {
        return new GpuCiException("The option " + option + " needs " + what + ", and " + program
                + " lacks it. Install it in the cell's build hook, into " + VENV + " in the workspace.");
    }
}
