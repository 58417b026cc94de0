package io.jenkins.plugins.gpuci.cli.run.script;

/** Stands for Jenkins's {@code @NonCPS}. Nothing is transformed here, so it has no effect. */
public @interface NonCPS {}
