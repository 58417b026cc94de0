package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code sh}, {@code powershell} and {@code bat}. */
record ShellSteps(Build build) {
    void addTo(Steps steps) {
        for (String shell : List.of("sh", "powershell", "bat")) {
            steps.add(shell, this::run, "script", "label", "returnStdout", "returnStatus", "encoding");
        }
        steps.add("gpuCiRun", call -> runProgram(call.unwrapped("command"), steps));
    }

    /** The runner signals a program together with its children, so nothing need be done before the kill. */
    private Object runProgram(Call call, Steps steps) {
        CellSteps.mark(build, call);
        String shell = build.request().os() == Os.WINDOWS ? "powershell" : "sh";
        Map<String, Object> arguments = Map.of(
                "script", Shell.of(build.request().os()).script(call.texts("words")),
                "returnStdout", call.flag("returnStdout"),
                "returnStatus", call.flag("returnStatus"));
        Map<String, String> variables = new HashMap<>();
        ((Map<?, ?>) call.arguments().getOrDefault("variables", Map.of()))
                .forEach((name, value) -> variables.put(name.toString(), value.toString()));
        Path directory = Steps.directory(build, call).resolve(call.text("directory", ""));

        return build.within(
                build.scope().inDirectory(directory).withVariables(variables), () -> steps.call(shell, arguments));
    }

    private Object run(Call call) throws IOException, InterruptedException {
        Charset encoding = call.step().equals("powershell") ? StandardCharsets.UTF_8 : FileSteps.charset(call);
        ShellProcess process = new ShellProcess(
                call.step(),
                call.text("script"),
                encoding,
                Steps.directory(build, call),
                build.environment(),
                build.log());
        build.scope().stage().noteWork();
        if (build.request().dryRun() || call.step().equals("powershell")) {
            process.script().strip().lines().forEach(line -> build.log().line("+ " + line.strip()));
        }
        FirstError firstError = new FirstError();
        ShellProcess.Exit exit;
        Closeable copying = build.log().copyTo(firstError::println);
        try (copying) {
            exit = build.request().dryRun()
                    ? pretend(call)
                    : process.run(build.folder().path(), call.flag("returnStdout"));
        }
        if (call.flag("returnStatus")) {
            return exit.status();
        }
        if (exit.status() != 0) {
            throw new ScriptFailure("script returned exit code " + exit.status(), firstError);
        }
        return call.flag("returnStdout") ? exit.output() : null;
    }

    private ShellProcess.Exit pretend(Call call) {
        ShellProcess.Exit success = new ShellProcess.Exit(0, "");
        return call.flag("returnStatus") || call.flag("returnStdout") ? build.madeUp(success) : success;
    }
}
