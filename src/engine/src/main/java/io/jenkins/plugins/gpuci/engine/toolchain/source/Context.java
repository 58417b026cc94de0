package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Indexes;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import java.util.Optional;

/** What a source needs to know and to use. */
public record Context(
        Host host, Platform platform, ToolchainSettings settings, Transport transport, Progress progress) {
    public Indexes indexes() {
        return new Indexes(transport, progress);
    }

    /** The address of the kind's mirror, ending in a slash. */
    public Optional<String> mirror(Kind kind) {
        return Optional.ofNullable(settings.mirrors().get(kind)).map(Mirror::url);
    }
}
