package io.jenkins.plugins.gpuci.engine.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The words of real drivers. */
class RecordedOccupancyTest {
    @TempDir
    Path folder;

    private Occupancy answering(int used, String processes) throws Exception {
        var machine = new FakeGpuMachine(folder).nvidia(FakeGpuMachine.H100, 1);
        Host host = Host.of(machine.environment());
        List<Card> cards = Probe.cards(host).cards();
        String script =
                "#!/bin/sh\ncase $1 in --query-gpu*) echo 'ID, 00000000:1A:00.0, %d';; *) cat <<'END'\n%sEND\nesac";
        machine.program("nvidia-smi", script.formatted(used, processes).replace("ID", machine.nvidiaId(0)));
        return Probe.occupancies(host, cards).get(machine.nvidiaId(0));
    }

    @Test
    void anH200() throws Exception {
        assertThat(answering(7200, "ID, 813, /build/gpuprog, 4614\nID, 925, /build/gpuprog, 2566\n")
                        .describe())
                .isEqualTo("gpuprog (pid 813) holds 4614 MiB, gpuprog (pid 925) holds 2566 MiB");
    }

    @Test
    void windowsGivesNoProcessesMemory() throws Exception {
        assertThat(answering(7200, "ID, 20372, C:\\Program Files\\A, B\\NZXT CAM.exe, [N/A]\r\n")
                        .describe())
                .isEqualTo("NZXT CAM.exe (pid 20372) holds 7200 MiB");
    }

    @Test
    void aProcessOfAnotherContainer() throws Exception {
        assertThat(answering(7200, "ID, 99999999, [Not Found], 7190\n").occupants())
                .containsExactly(new Occupant(99999999, null, 7190, null));
    }

    @Test
    void slicesUnderLoad() throws Exception {
        Path capture = Checkout.corpus().resolve("nvidia-smi-captures/linux-x86_64__nvidia-h200-mig__590.48.01.txt");
        assumeTrue(Files.exists(capture));
        String text = Files.readString(capture);
        var machine = new FakeGpuMachine(folder).nvidia(FakeGpuMachine.H100, 1);
        machine.file("/listing", section(text, text.indexOf("# $ nvidia-smi -L")));
        machine.file("/table", section(text, text.lastIndexOf("# $ nvidia-smi \n")));
        machine.program(
                "nvidia-smi",
                """
                #!/bin/sh
                case $1 in
                -L) cat "$GPU_CI_SYSROOT/listing" ;;
                '') cat "$GPU_CI_SYSROOT/table" ;;
                *) echo 'GPU-00000000-0000-0000-0000-000000000000, 00000000:1A:00.0, [Insufficient Permissions]' ;;
                esac""");
        List<Card> slices = List.of(slice(1), slice(2), slice(9));

        var found = Probe.occupancies(Host.of(machine.environment()), slices);

        assertThat(found.get(slices.get(0).id()).describe())
                .isEqualTo("gpu_burn (pid 12267) holds 13526 MiB, memhog (pid 12249) holds 2194 MiB,"
                        + " memhog (pid 12250) holds 1170 MiB");
        assertThat(found)
                .containsEntry(slices.get(1).id(), new Occupancy(17, List.of()))
                .hasSize(2);
    }

    private static String section(String capture, int heading) {
        return capture.substring(heading).split("#{80}")[1];
    }

    private static Card slice(int number) {
        String id = "MIG-%08d-0000-0000-0000-%012d".formatted(number, number);
        return new Card(
                Vendor.NVIDIA, id, "H200", "sm_90", 35840, null, "2g.35gb", "0000:1a:00.0", Access.by(id), null);
    }
}
