package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.util.HashMap;

public final class Probes {
    private Probes() {}

    public static Host host(FakeGpuMachine machine, String... variables) {
        var environment = new HashMap<>(machine.environment());
        for (String variable : variables) {
            environment.put(variable.split("=")[0], variable.split("=", 2)[1]);
        }
        return Host.of(environment);
    }

    public static Detection probe(FakeGpuMachine machine, String... variables) throws InterruptedException {
        return Probe.cards(host(machine, variables));
    }
}
