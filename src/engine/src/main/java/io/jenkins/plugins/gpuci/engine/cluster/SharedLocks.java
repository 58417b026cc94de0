package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out whether the nodes that share a folder can keep each other out of it. */
public final class SharedLocks {
    /** NFS's and Lustre's ways of keeping locks to one node. */
    private static final Set<String> LOCAL_ONLY =
            Set.of("nolock", "local_lock=all", "local_lock=posix", "localflock", "nobrl");

    private SharedLocks() {}

    /** What is wrong with the locks in a store, as half a sentence. */
    public static Optional<String> problemIn(Path store, Host host) {
        try {
            Path folder = Files.createDirectories(store).toRealPath();
            Path trial = Files.createTempFile(folder, "lock-", ".tmp");
            try (FileChannel channel =
                    FileChannel.open(trial, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
                channel.lock().release();
            }
            return optionsOfMount(folder, host).stream()
                    .filter(LOCAL_ONLY::contains)
                    .findFirst()
                    .map(option -> "it is mounted with " + option + ", so other nodes do not see its locks");
        } catch (IOException e) {
            return Optional.of("no file can be made and locked in it (" + e + ")");
        }
    }

    /** Of several mounts at one place, the last is in effect. */
    private static List<String> optionsOfMount(Path folder, Host host) throws IOException {
        Path table = host.path("/proc/self/mounts");
        return (Files.exists(table) ? Texts.in(table).lines() : Stream.<String>empty())
                .map(line -> line.split(" "))
                .filter(mount -> mount.length > 3 && folder.startsWith(mount[1].replace("\\040", " ")))
                .reduce((outer, inner) -> inner[1].length() >= outer[1].length() ? inner : outer)
                .map(mount -> List.of(mount[3].split(",")))
                .orElse(List.of());
    }
}
