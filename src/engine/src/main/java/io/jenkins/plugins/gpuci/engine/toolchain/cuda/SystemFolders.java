package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Host;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Where Linux distributions keep what every compiler finds by itself. */
final class SystemFolders {
    private SystemFolders() {}

    static Stream<Path> headers(Host host) {
        return Stream.of("/usr/include/x86_64-linux-gnu", "/usr/include/aarch64-linux-gnu", "/usr/include")
                .map(host::path);
    }

    static Stream<Path> libraries(Host host) {
        return Stream.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib")
                .map(host::path);
    }
}
