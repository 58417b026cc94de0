package io.jenkins.plugins.gpuci.engine.lease.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SumsFormatTest {
    static Stream<String> examples() throws IOException {
        return Manual.examples("json");
    }

    @ParameterizedTest
    @MethodSource("examples")
    void theManualsFileIsWrittenAsItWasRead(String example, @TempDir Path folder) throws IOException {
        Sums sums = SumsFormat.read(Files.writeString(folder.resolve("hour.json"), example));

        var json = new ObjectMapper();
        assertThat(json.readTree(SumsFormat.write(sums))).isEqualTo(json.readTree(example));
    }
}
