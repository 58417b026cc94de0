package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EntryLimitTest {
    @Test
    void anArchiveHasAtMostAQuarterOfAMillionEntries(@TempDir Path folder) throws IOException {
        EntryWriter writer = new EntryWriter("many.tar", folder, 0);
        for (int entry = 0; entry < 250_000; entry++) {
            writer.directory("a");
        }
        assertThatThrownBy(() -> writer.directory("a")).hasMessageContaining("more than 250000 entries");
    }
}
