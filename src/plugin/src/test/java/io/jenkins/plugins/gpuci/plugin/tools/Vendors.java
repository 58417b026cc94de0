package io.jenkins.plugins.gpuci.plugin.tools;

import io.jenkins.plugins.gpuci.fixtures.mirror.KhronosLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.RocmLayout;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.time.Duration;
import java.util.List;

/** A loopback server with stand-ins for all three vendors' archives, set as the mirrors of the running Jenkins. */
public final class Vendors implements AutoCloseable {
    public final LoopbackMirror server = new LoopbackMirror();
    public final NvidiaLayout nvidia = new NvidiaLayout(server).standIn("12.1.1");
    private final String rocm = new RocmLayout(server).standIn("6.0.2").url();
    private final String khronos =
            new KhronosLayout(server).standIn("v2022.09.30").url();

    /** Also mends the server, and has it forget what it was asked. */
    public void configure() {
        ToolchainConfiguration.get()
                .setMirrors(List.of(
                        new ToolchainMirror("cuda", nvidia.url()),
                        new ToolchainMirror("cudnn", nvidia.url("cudnn")),
                        new ToolchainMirror("rocm", rocm),
                        new ToolchainMirror("opencl", khronos)));
        server.recover();
        server.limit(0, Duration.ZERO);
        server.requests().clear();
    }

    public boolean wasAskedFor(String pathPart) {
        return server.requests().stream().anyMatch(request -> request.path().contains(pathPart));
    }

    @Override
    public void close() {
        server.close();
    }
}
