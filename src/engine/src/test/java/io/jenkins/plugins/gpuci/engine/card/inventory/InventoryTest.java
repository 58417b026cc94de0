package io.jenkins.plugins.gpuci.engine.card.inventory;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.T4;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.engine.toolchain.opencl.OpenClFamily;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryTest {
    FakeGpuMachine machine;

    @BeforeEach
    void emptyMachine(@TempDir Path folder) {
        machine = new FakeGpuMachine(folder);
    }

    Set<String> labels(Os os) throws InterruptedException {
        return MachineProbe.inventory(new Host(os, machine.sysroot(), Map.of("PATH", machine.bin() + ":/usr/bin:/bin")))
                .labels();
    }

    @Test
    void aNodeHasTheLabelsOfItsUsableCardsOnly() throws Exception {
        machine.nvidia(T4, 3).nvidia(A100, 1).set(3, "remapped_rows.failure", "Yes");
        assertThat(labels(Os.LINUX))
                .contains("os-linux", "sm_75", "gpus-2-or-more")
                .doesNotContain("sm_80", "gpus-4-or-more", "opencl");
    }

    @Test
    void installedToolchainsAndOpenClDriversAreLabels() throws Exception {
        machine.file("/etc/OpenCL/vendors/pocl.icd", "libpocl.so.2\n")
                .file("/usr/local/cuda-12.1/bin/nvcc", "")
                .file("/usr/local/cuda-12.1/version.json", "{\"cuda\": {\"version\": \"12.1.1\"}}")
                .file("/opt/rocm-6.0.2/bin/hipcc", "")
                .file("/opt/rocm-6.0.2/.info/version", "6.0.2-115\n");
        assertThat(labels(Os.LINUX)).contains("opencl", "cuda-12.1", "rocm-6.0.2");
    }

    @Test
    void onlyACardsOwnDriverMakesItAnOpenClCard() throws Exception {
        machine.nvidia(A100, 1).amd(FakeGpuMachine.MI210, 1).file("/etc/OpenCL/vendors/pocl.icd", "libpocl.so.2\n");
        var onProcessor = MachineProbe.inventory(Host.of(machine.environment()));
        assertThat(onProcessor.labels()).contains("opencl").doesNotContain("opencl-gpu");
        assertThat(onProcessor.problems()).hasSize(2).allMatch(problem -> problem.contains("even in a lease"));
        assertThat(warningsInABuild(onProcessor)).singleElement().asString().contains("opencl-gpu");

        machine.file("/etc/OpenCL/vendors/nvidia.icd", "libnvidia-opencl.so.1\n");
        var onNvidia = MachineProbe.inventory(Host.of(machine.environment()));
        assertThat(onNvidia.cards())
                .extracting(card -> CardLabels.of(card).contains("opencl-gpu"))
                .containsExactly(true, false);
        assertThat(onNvidia.problems()).singleElement().asString().contains("AMD's");
        assertThat(warningsInABuild(onNvidia)).isEmpty();
    }

    static List<String> warningsInABuild(Inventory inventory) {
        return new OpenClFamily().warnings(null, null, inventory.cards());
    }

    @ParameterizedTest
    @CsvSource({
        "/usr/local/nvidia/bin/nvidia-smi, OTHER",
        "/usr/lib/wsl/lib/nvidia-smi, OTHER",
        "/dev/dxg, OTHER",
        "/sys/class/kfd/kfd/topology/nodes/1/properties, OTHER",
        "/etc/OpenCL/vendors/a.icd, OTHER",
        "/elsewhere/a.icd, OCL_ICD_VENDORS",
        "/elsewhere/libdriver.so, OCL_ICD_FILENAMES",
        "/opt/cuda/bin/nvcc /opt/cuda/version.json, OTHER",
        "/elsewhere/bin/nvcc /elsewhere/version.json, CUDA_PATH"
    })
    void anyOneSignIsEnoughToLookCloser(String files, String variable) throws Exception {
        var host = new Host(Os.LINUX, machine.sysroot(), Map.of(variable, machine.sysroot() + "/elsewhere"));
        for (String file : files.split(" ")) {
            machine.file(file, "{\"cuda\": {\"version\": \"12.1.1\"}}");
            host.path(file).toFile().setExecutable(true);
        }
        assertThat(MachineProbe.inventory(host))
                .isNotEqualTo(new Inventory(Os.LINUX, Detection.NOTHING, false, List.of()));
    }

    @Test
    void aDisplayChipIsNotASecondCard() throws Exception {
        machine.nvidia(T4, 1).amd(FakeGpuMachine.RYZEN_DISPLAY, 1);
        assertThat(labels(Os.LINUX)).contains("integrated", "gfx1036").doesNotContain("gpus-2-or-more");
    }

    @Test
    void windowsAndMacOsRegisterOpenClElsewhere() throws Exception {
        assertThat(labels(Os.WINDOWS)).containsExactly("os-windows");
        machine.program(
                        "reg.exe",
                        "#!/bin/sh\n[ \"$5\" = OpenCLDriverName ] && echo 'OpenCLDriverName REG_SZ nvopencl64.dll'\n")
                .file("/System/Library/Frameworks/OpenCL.framework/OpenCL", "");
        assertThat(labels(Os.WINDOWS)).containsExactly("opencl", "os-windows");
        assertThat(labels(Os.MACOS)).contains("opencl", "os-macos");
    }

    @Test
    void anAgentCannotClaimOtherLabelsAsToolchains() {
        assertThat(new Inventory(Os.LINUX, Detection.NOTHING, false, List.of("release-signer", "cuda-13.0")).labels())
                .containsExactly("cuda-13.0", "os-linux");
    }
}
