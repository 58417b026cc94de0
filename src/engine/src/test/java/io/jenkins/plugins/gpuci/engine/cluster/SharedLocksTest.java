package io.jenkins.plugins.gpuci.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedLocksTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "nfs4 rw,local_lock=none;",
                "nfs rw,nolock,local_lock=all; nolock",
                "lustre rw,flock;",
                "lustre rw,localflock; localflock"
            })
    void locksThatStayOnOneNodeAreNamed(String mount, String option) throws Exception {
        Path shared = folder.toRealPath().resolve("a share");
        Files.writeString(
                Files.createDirectories(folder.resolve("proc/self")).resolve("mounts"),
                "server:/ " + shared.toString().replace(" ", "\\040") + " " + mount
                        + " 0 0\n/dev/vda / nfs rw,nolock 0 0\n");

        assertThat(SharedLocks.problemIn(shared.resolve("store"), Host.current().withRoot(folder)))
                .isEqualTo(Optional.ofNullable(option)
                        .map(name -> "it is mounted with " + name + ", so other nodes do not see its locks"));
        assertThat(shared.resolve("store")).isEmptyDirectory();
    }

    @Test
    void soIsAStoreThatCannotBeWritten() throws Exception {
        assertThat(SharedLocks.problemIn(Files.createFile(folder.resolve("file")), Host.current()))
                .hasValueSatisfying(problem -> assertThat(problem).startsWith("no file can be made"));
    }
}
