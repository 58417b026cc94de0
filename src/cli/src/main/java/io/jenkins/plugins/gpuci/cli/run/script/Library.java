package io.jenkins.plugins.gpuci.cli.run.script;

/** Stands for Jenkins's {@code @Library}. The only library there is, gpu-ci, is always loaded. */
public @interface Library {
    String[] value();

    boolean changelog() default true;
}
