package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.ShellCall;
import java.util.List;
import java.util.function.Function;

/** Stands between a pipeline and its shell steps, and notes each call on its way through. */
public final class ShellRecorder {
    private ShellRecorder() {}

    public static Steps around(Function<Build, Steps> real, Build build, List<ShellCall> calls) {
        Steps inner = real.apply(build);
        Steps outer = real.apply(build);
        for (String shell : List.of("sh", "powershell", "bat")) {
            outer.add(
                    shell,
                    call -> {
                        calls.add(new ShellCall(
                                build.scope().stage().name(),
                                shell,
                                call.text("script"),
                                Steps.directory(build, call),
                                build.environment()));
                        return inner.call(shell, call.arguments());
                    },
                    "script",
                    Call.ANY_OTHER);
        }
        return outer;
    }
}
