package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** {@code sh}, {@code powershell} and {@code bat}. */
record ShellSteps(Build build) {
    void addTo(Steps steps) {
        for (String shell : List.of("sh", "powershell", "bat")) {
            steps.add(shell, this::run, "script", "label", "returnStdout", "returnStatus", "encoding");
        }
    }

    private Object run(Call call) throws IOException, InterruptedException {
        ShellProcess process = new ShellProcess(
                call.step(), call.text("script"), Steps.directory(build, call), build.environment(), build.log());
        build.scope().stage().noteWork();
        if (build.request().dryRun() || call.step().equals("powershell")) {
            process.script().strip().lines().forEach(line -> build.log().line("+ " + line.strip()));
        }
        FirstError firstError = new FirstError();
        ShellProcess.Exit exit;
        Closeable copying = build.log().copyTo(firstError::println);
        try (copying) {
            exit = build.request().dryRun() ? pretend(call) : process.run(call.flag("returnStdout"));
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
