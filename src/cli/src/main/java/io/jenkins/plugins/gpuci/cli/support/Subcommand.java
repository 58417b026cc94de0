package io.jenkins.plugins.gpuci.cli.support;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every subcommand has: its machine, its output, and a way to refuse what was typed. */
public abstract class Subcommand implements Callable<Integer> {
    public interface Interpretation<T> {
        T get() throws GpuCiException;
    }

    @Spec
    protected CommandSpec command;

    @ParentCommand
    private Supplier<Host> gpuCi;

    protected Host host() {
        return gpuCi.get();
    }

    protected void say(String line) {
        command.commandLine().getOut().println(line);
        command.commandLine().getOut().flush();
    }

    protected void sayAsJson(Object value) throws IOException {
        // PowerShell decodes a pipe by the console's code page.
        say(Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(value));
    }

    protected ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    /** Reads what was typed with the engine's parsers, whose refusals are then wrong usage and not a failure. */
    public static <T> T checked(CommandSpec command, Interpretation<T> typed) {
        try {
            return typed.get();
        } catch (GpuCiException refusal) {
            throw new ParameterException(command.commandLine(), refusal.getMessage(), refusal);
        }
    }
}
