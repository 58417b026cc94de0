package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** One finished run of the command, made in this process. */
public record Cli(int status, String out, String err) {
    public static Cli run(Map<String, String> environment, String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = GpuCi.commandLine(Host.of(environment))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
        return new Cli(status, out.toString(), err.toString());
    }
}
