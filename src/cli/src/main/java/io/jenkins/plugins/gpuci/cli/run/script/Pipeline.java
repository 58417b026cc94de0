package io.jenkins.plugins.gpuci.cli.run.script;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.cli.run.declarative.Declarative;
import io.jenkins.plugins.gpuci.cli.run.declarative.Directive;
import io.jenkins.plugins.gpuci.cli.run.steps.CheckoutStep;
import io.jenkins.plugins.gpuci.cli.run.steps.Steps;
import io.jenkins.plugins.gpuci.cli.run.steps.Unsupported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.codehaus.groovy.runtime.InvokerHelper;

/** Runs a Jenkinsfile, and resolves the names that it uses: steps, library steps and globals. */
public final class Pipeline {
    private final Build build;
    private final Steps steps;
    private final Path vars;
    private final Map<String, Object> globals;
    private final Map<String, PipelineScript> librarySteps = new HashMap<>();
    private final ScriptCompiler compiler;

    public Pipeline(Build build, Steps steps, Path library) {
        this.build = build;
        this.steps = steps;
        this.vars = library.resolve("vars");
        this.compiler = new ScriptCompiler(library.resolve("src"));
        this.globals = Map.of(
                "env",
                new Env(build),
                "params",
                build.parameters().values(),
                "currentBuild",
                new CurrentBuild(build),
                "scm",
                CheckoutStep.SCM);
    }

    /** Returns why the build stopped, if it did not reach its end. */
    public Optional<String> run() {
        try {
            load(build.request().jenkinsfile(), "WorkflowScript").runAsJenkinsfile();
            build.parameters().refuseUndeclared();
            return Optional.empty();
        } catch (Exception | AssertionError | StackOverflowError failure) {
            build.root().worsen(BuildResult.of(failure));
            return Optional.of(describe(failure));
        }
    }

    private String describe(Throwable failure) {
        if (failure instanceof StepFailure known) {
            return (failure instanceof Unsupported ? compiler.placeOf(failure) : "") + known.explanation();
        }
        return compiler.placeOf(failure) + failure;
    }

    Object call(String name, Object... arguments) {
        if (name.equals("pipeline") && arguments.length == 1 && arguments[0] instanceof Directive pipeline) {
            new Declarative(build, steps, pipeline).run();
            return null;
        }
        Optional<PipelineScript> libraryStep = libraryStep(name);
        if (libraryStep.isEmpty()) {
            return steps.call(name, arguments);
        }
        if (libraryStep
                .get()
                .getMetaClass()
                .respondsTo(libraryStep.get(), "call", arguments)
                .isEmpty()) {
            throw new StepFailure(name + " cannot take " + Arrays.toString(arguments) + "; see vars/" + name + ".txt");
        }
        return InvokerHelper.invokeMethod(libraryStep.get(), "call", arguments);
    }

    Object global(String name) {
        return Optional.<Object>ofNullable(globals.get(name))
                .or(() -> libraryStep(name))
                .or(() -> Optional.ofNullable(build.environment().get(name)))
                .orElseThrow(() -> new Unsupported("'" + name + "', which is no variable, parameter or global here"));
    }

    private Optional<PipelineScript> libraryStep(String name) {
        Path file = vars.resolve(name + ".groovy");
        return Files.isRegularFile(file)
                ? Optional.of(librarySteps.computeIfAbsent(name, key -> load(file, key)))
                : Optional.empty();
    }

    private PipelineScript load(Path file, String className) {
        PipelineScript script = compiler.compile(file, className);
        script.attachTo(this);
        return script;
    }
}
