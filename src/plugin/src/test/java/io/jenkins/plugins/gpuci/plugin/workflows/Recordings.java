package io.jenkins.plugins.gpuci.plugin.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives a machine cards from recordings of real ones, or made-up cards of the same models where there is no corpus. */
final class Recordings {
    private Recordings() {}

    static FakeGpuMachine h100(FakeGpuMachine machine) {
        Path replay = Checkout.corpus().resolveSibling("tools/replay-nvidia-smi");
        if (!Files.exists(replay)) {
            return machine.nvidia(FakeGpuMachine.H100, 1);
        }
        return machine.file("/replay.json", "{\"cards\": [{\"capture\": \"h100-80gb-hbm3\"}]}")
                .program(
                        "nvidia-smi",
                        "#!/bin/sh\nREPLAY_MACHINE='%s/replay.json' exec python3 '%s' \"$@\""
                                .formatted(machine.sysroot(), replay));
    }

    static FakeGpuMachine mi210(FakeGpuMachine machine) throws Exception {
        Path archive = Checkout.corpus().resolve("kfd-topology/topo-mi210-xgmi-pcie.tar.gz");
        if (!Files.exists(archive)) {
            return machine.amd(FakeGpuMachine.MI210, 2);
        }
        Path topology = Files.createDirectories(machine.sysroot().resolve("sys/class/kfd/kfd/topology"));
        Process tar = new ProcessBuilder(
                        "tar", "-xf", archive.toString(), "-C", topology.toString(), "--strip-components=1")
                .start();
        assertThat(tar.waitFor()).isZero();
        for (int minor = 128; minor < 144; minor++) {
            machine.file("/dev/dri/renderD" + minor, "");
        }
        return machine.file("/dev/kfd", "");
    }
}
