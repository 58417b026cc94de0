package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSettings;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.jobs.LinuxResources;
import io.jenkins.plugins.gpuci.engine.jobs.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The plugin's {@code gpuBuildSettings}. Cells run in turn here, so each has the whole machine. */
record BuildSettingsStep(Build build) {
    void addTo(Steps steps) {
        steps.add("gpuBuildSettings", this::settings, "options");
    }

    private Map<String, Object> settings(Call call) throws IOException, InterruptedException {
        Optional<Resources> seen =
                Os.current() == Os.LINUX ? new LinuxResources(this::output).read(false) : Optional.empty();
        return new BuildSettings(CmakeSteps.options(call), CmakeSteps.site(build, call))
                .toMap(seen.orElseGet(Resources::ofThisProcess).jobsAmong(1), false);
    }

    private String output(List<String> command) throws IOException, InterruptedException {
        return new Command(command, build.host().environment(), Duration.ofMinutes(1))
                .run()
                .output();
    }
}
