package io.jenkins.plugins.gpuci.engine.card.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recording is of an H200 with driver 580. */
class NvidiaProcessesTest {
    private static final String ADDRESS = "0000:00:06.0";

    private static String recording() throws IOException {
        return Texts.resource(NvidiaProcessesTest.class, "h200-idle-then-open.txt");
    }

    private static List<ProcessListing> read(String output) throws IOException {
        List<ProcessListing> listings = new ArrayList<>();
        new NvidiaProcesses().read(new BufferedReader(new StringReader(output)), listings::add);
        return listings;
    }

    @Test
    void anIdleCardIsListedToo() throws IOException {
        assertThat(read(recording()))
                .containsExactly(
                        new ProcessListing(ADDRESS, List.of(), true, true),
                        new ProcessListing(ADDRESS, List.of(1358L), true, true));
    }

    @Test
    void aContextsMemoryBesideAnEmptyListShowsThatTheListIsNotWhole() throws IOException {
        String idle = recording().split("(?=\n=+NVSMI)")[0] + "\n";

        String output = Stream.of(0, 4, 40, 80, 520, 0)
                .map(used -> idle.replaceFirst("(Used +): 0 MiB", "$1: " + used + " MiB"))
                .collect(Collectors.joining());

        assertThat(read(output))
                .extracting(ProcessListing::whole)
                .containsExactly(true, true, true, false, false, true);
    }

    @ParameterizedTest
    @CsvSource({
        "(Processes +): None, $1: N/A",
        "(Processes +): None, $1: Insufficient Permissions",
        "(Used +): 0 MiB, $1: N/A"
    })
    void whatTheDriverDoesNotTellIsNotTakenForAnIdleCard(String told, String untold) throws IOException {
        assertThat(read(recording().replaceFirst(told, untold)).get(0).whole()).isFalse();
    }
}
