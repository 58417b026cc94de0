package io.jenkins.plugins.gpuci.cli.workflows;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.nio.file.Path;

final class PortRuns {
    private PortRuns() {}

    static LocalRun onSample(Port port, Path scratch) {
        return LocalRun.of(port.sample(), scratch).jenkinsfile(port.jenkinsfile());
    }

    static LocalRun dry(Port port, Os os, Path scratch) {
        return onSample(port, scratch).dryRun(os).env("GPU_CI_RELEASE_AGENTS", "os-linux");
    }

    static LocalRun onlyLinux(Port port, LocalRun run) {
        return port.hasPlatforms() ? run.param("PLATFORMS", "linux") : run;
    }
}
