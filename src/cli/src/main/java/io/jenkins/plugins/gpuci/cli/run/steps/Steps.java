package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Aborted;
import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The Pipeline steps that the runner knows, by name. */
public final class Steps {
    interface Behaviour {
        Object run(Call call) throws IOException, InterruptedException;
    }

    /** A step that returns nothing. */
    interface Effect {
        void run(Call call) throws IOException, InterruptedException;
    }

    private record KnownStep(List<String> parameters, Behaviour action) {}

    private final Map<String, KnownStep> steps = new TreeMap<>();

    private Steps() {}

    public static Steps of(Build build, Path library, SourceOptions sources) {
        Steps steps = new Steps();
        LocalCards cards = new LocalCards(build);
        new NodeSteps(build, cards).addTo(steps);
        new FlowSteps(build).addTo(steps);
        new ErrorSteps(build).addTo(steps);
        new SettingSteps(build).addTo(steps);
        new ShellSteps(build).addTo(steps);
        new FileSteps(build, library.resolve("resources")).addTo(steps);
        new ArtifactSteps(build).addTo(steps);
        new CheckoutStep(build).addTo(steps);
        new JunitStep(build).addTo(steps);
        new ToolchainSteps(build, sources).addTo(steps);
        new CacheSteps(build, sources).addTo(steps);
        new GpuSteps(build, cards).addTo(steps);
        new LibrarySteps(build, cards).addTo(steps);
        new CellSteps(build).addTo(steps);

        return steps;
    }

    public Set<String> names() {
        return steps.keySet();
    }

    /** A block is a Groovy closure or a {@link Supplier}. */
    public Object call(String name, Object... arguments) {
        KnownStep step = steps.get(name);
        if (step == null) {
            if (Symbol.NAMES.contains(name)) {
                return new Symbol(name, arguments.length == 0 ? null : arguments[0]);
            }
            throw new Unsupported("the step '" + name + "'");
        }
        return perform(Call.of(name, step.parameters(), Arrays.asList(arguments)), step.action());
    }

    /** Turns what it throws into a failure of the build. */
    private static Object perform(Call call, Behaviour action) {
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return action.run(call);
        } catch (InterruptedException interrupted) {
            throw new Aborted("Interrupted");
        } catch (InvalidPathException | IOError noPath) {
            throw new StepFailure(call.step() + " cannot use that path: " + noPath.getMessage(), noPath);
        } catch (IOException failure) {
            // An interrupt during input or output arrives as a closed channel.
            if (Thread.interrupted()) {
                throw new Aborted("Interrupted");
            }
            throw new StepFailure(
                    failure instanceof GpuCiException ? failure.getMessage() : call.step() + ": " + failure, failure);
        }
    }

    void add(String name, Behaviour action, String... parameters) {
        steps.put(name, new KnownStep(List.of(parameters), action));
    }

    void addEffect(String name, Effect effect, String... parameters) {
        add(
                name,
                call -> {
                    effect.run(call);
                    return null;
                },
                parameters);
    }

    /** The current directory, for a step that Jenkins too would refuse without an agent. */
    static Path directory(Build build, Call call) {
        if (build.scope().directory() == null) {
            throw new StepFailure(call.step() + " needs an agent; put it inside node { } or a stage that has one");
        }
        return build.scope().directory();
    }
}
