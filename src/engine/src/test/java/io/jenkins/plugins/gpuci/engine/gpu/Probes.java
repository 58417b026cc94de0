package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.util.HashMap;

final class Probes {
    private Probes() {}

    static Host host(FakeGpuMachine machine, String... variables) {
        var environment = new HashMap<>(machine.environment());
        for (String variable : variables) {
            environment.put(variable.split("=")[0], variable.split("=", 2)[1]);
        }
        return Host.of(environment);
    }

    static Detection probe(FakeGpuMachine machine, String... variables) throws InterruptedException {
        return Probe.cards(host(machine, variables));
    }
}
