package io.jenkins.plugins.gpuci.cli.support;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Reads what was typed with the engine's parsers, whose refusals are then wrong usage and not a failure. */
public final class Usage {
    public interface Interpretation<T> {
        T get() throws GpuCiException;
    }

    private Usage() {}

    public static <T> T checked(CommandSpec command, Interpretation<T> typed) {
        try {
            return typed.get();
        } catch (GpuCiException refusal) {
            throw new ParameterException(command.commandLine(), refusal.getMessage(), refusal);
        }
    }
}
