package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.cmake.CmakePlan;
import io.jenkins.plugins.gpuci.engine.cmake.CtestVerdict;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.util.Map;

/** The plugin's {@code cmakePlan}, {@code ctestWatch} and {@code ctestVerdict}, over the same engine. */
record CmakeSteps(Build build, IncrementalBuilds incremental) {
    void addTo(Steps steps) {
        steps.add("cmakePlan", this::plan, "task", "options");
        // The runner signals ctest together with its tests, so the log needs no keeping.
        steps.add("ctestWatch", call -> call.body().get(), "options");
        steps.add("ctestVerdict", this::verdict, "options", "exitCode");
    }

    private Map<String, Object> plan(Call call) throws IOException {
        CmakePlan plan = incremental.plan(call.text("task"), options(call), site(build, call));
        if (!build.request().dryRun()) {
            plan.writeFiles();
        }
        return plan.toMap();
    }

    private Map<String, Object> verdict(Call call) throws IOException {
        CtestVerdict verdict = build.request().dryRun()
                ? new CtestVerdict("", "", "")
                : CtestVerdict.of(options(call), call.number("exitCode"), site(build, call));
        return verdict.toMap();
    }

    static BuildSite site(Build build, Call call) {
        return new BuildSite(
                Steps.directory(build, call),
                new Host(build.request().os(), build.host().root(), build.environment()));
    }

    static Map<?, ?> options(Call call) {
        if (call.arguments().get("options") instanceof Map<?, ?> options) {
            return options;
        }
        throw new StepFailure(call.step() + " needs a map as 'options'");
    }
}
