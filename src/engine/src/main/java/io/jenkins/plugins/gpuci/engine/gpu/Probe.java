package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Finds the cards of every vendor that are this host's to use. It never fails: what goes wrong is a named problem. */
public final class Probe {
    /** Without persistence mode, {@code nvidia-smi} takes several seconds a call on a machine with many cards. */
    public static final Duration DEFAULT_DEADLINE = Duration.ofSeconds(30);

    private Probe() {}

    public static Detection cards(Host host) throws InterruptedException {
        return cards(host, DEFAULT_DEADLINE);
    }

    public static Detection cards(Host host, Duration deadline) throws InterruptedException {
        VendorTools tools = new VendorTools(host, deadline);
        Detection amd = host.os() == Os.WINDOWS ? new HipInfoProbe(host, tools).run() : new KfdProbe(host).run();
        Optional<Path> nvidiaSmi = NvidiaProbe.locate(host);
        Detection nvidia =
                nvidiaSmi.isEmpty() ? Detection.NOTHING : new NvidiaProbe(host, tools, nvidiaSmi.get()).run();
        return nvidia.plus(VisibleDevices.ofAmd(host, amd, nvidiaSmi.isPresent()));
    }
}
