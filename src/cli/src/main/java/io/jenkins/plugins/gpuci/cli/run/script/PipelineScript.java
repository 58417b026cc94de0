package io.jenkins.plugins.gpuci.cli.run.script;

import groovy.lang.Closure;
import groovy.lang.Script;
import java.util.Objects;

/** The base class of the Jenkinsfile and of every library step. Names that a script lacks go to the pipeline. */
public abstract class PipelineScript extends Script {
    /** As in Jenkins, a script that is made with {@code new} belongs to the pipeline that is running. */
    private static final ThreadLocal<Pipeline> RUNNING = new ThreadLocal<>();

    private Pipeline pipeline = RUNNING.get();

    void runAsJenkinsfile() {
        RUNNING.set(pipeline);
        try {
            run();
        } finally {
            RUNNING.remove();
        }
    }

    void attachTo(Pipeline owner) {
        pipeline = owner;
    }

    public Object methodMissing(String name, Object arguments) {
        if (getBinding().getVariables().get(name) instanceof Closure<?> closure) {
            return closure.call((Object[]) arguments);
        }
        return pipeline().call(name, (Object[]) arguments);
    }

    public Object propertyMissing(String name) {
        return pipeline().global(name);
    }

    /** See {@link SourceRules}. */
    public Object sleepStep(Object arguments) {
        return pipeline().call("sleep", arguments);
    }

    @Override
    public void println(Object value) {
        pipeline().call("echo", String.valueOf(value));
    }

    private Pipeline pipeline() {
        return Objects.requireNonNull(pipeline, "steps and globals cannot be used in a field's initial value");
    }
}
