package io.jenkins.plugins.gpuci.engine.occupancy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.Probe;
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
        return Occupancies.read(host, cards).get(machine.nvidiaId(0));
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
        var table = new MigTable(
                text.substring(text.indexOf("# $ nvidia-smi -L")),
                text.substring(text.lastIndexOf("# $ nvidia-smi \n")));

        assertThat(table.of("MIG-00000001-0000-0000-0000-000000000001")
                        .orElseThrow()
                        .describe())
                .isEqualTo("gpu_burn (pid 12267) holds 13526 MiB, memhog (pid 12249) holds 2194 MiB,"
                        + " memhog (pid 12250) holds 1170 MiB");
        assertThat(table.of("MIG-00000002-0000-0000-0000-000000000002")).contains(new Occupancy(17, List.of()));
        assertThat(table.of("MIG-other")).isEmpty();
    }
}
