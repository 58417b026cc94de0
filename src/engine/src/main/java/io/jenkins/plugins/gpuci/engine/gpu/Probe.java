package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.nio.file.Files;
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
        Optional<Path> nvidiaSmi = NvidiaProbe.locate(host);
        Detection amd = amd(host, tools, nvidiaSmi.isPresent());
        Detection nvidia =
                nvidiaSmi.isEmpty() ? Detection.NOTHING : new NvidiaProbe(host, tools, nvidiaSmi.get()).run();
        // Judged before the agent's masks apply. A driver that gives no answer may still have cards.
        boolean mixed =
                !amd.equals(Detection.NOTHING) && (nvidiaSmi.isPresent() || Files.exists(host.path("/dev/nvidiactl")));
        return nvidia.plus(VisibleDevices.ofAmd(host, amd, nvidiaSmi.isPresent()))
                .map(card -> card.with(mixed ? OtherMasks.CLOSE : withOneVendor(host, card.vendor())));
    }

    private static Detection amd(Host host, VendorTools tools, boolean besideNvidia) throws InterruptedException {
        if (host.os() == Os.WINDOWS) {
            return new HipInfoProbe(host, tools).run();
        }
        Detection kfd = new KfdProbe(host).run();
        return kfd.cards().isEmpty() && Files.exists(host.path(WslProbe.DEVICE))
                ? new WslProbe(host, tools).run(besideNvidia)
                : kfd;
    }

    private static OtherMasks withOneVendor(Host host, Vendor vendor) {
        return vendor == Vendor.AMD && host.variable(VisibleDevices.CUDA).isPresent()
                ? OtherMasks.ALIGN
                : OtherMasks.LEAVE;
    }
}
