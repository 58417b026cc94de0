package io.jenkins.plugins.gpuci.cli.run.script;

import groovy.lang.GroovyObjectSupport;
import io.jenkins.plugins.gpuci.cli.run.build.Build;

/** The global {@code env}. */
public final class Env extends GroovyObjectSupport {
    private final Build build;

    Env(Build build) {
        this.build = build;
    }

    @Override
    public Object getProperty(String name) {
        return build.environment().get(name);
    }

    @Override
    public void setProperty(String name, Object value) {
        build.assign(name, String.valueOf(value));
    }
}
