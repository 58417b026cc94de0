package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Indexes;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a source needs to know and to use. */
public record SourceContext(
        Host host, Platform platform, ToolchainSettings settings, Store store, Transport transport, Progress progress) {
    public Indexes indexes() {
        return new Indexes(transport, progress);
    }

    public SourceContext withOnly(Source source) {
        return new SourceContext(host, platform, settings.withSources(List.of(source)), store, transport, progress);
    }

    /** The environment for a program that makes its own downloads. */
    public Map<String, String> onlineEnvironment() {
        Map<String, String> environment = new TreeMap<>(host.environment());
        Optional.ofNullable(settings.proxy()).map(ProxyServer::toVariables).ifPresent(environment::putAll);
        return environment;
    }

    /** The address of the kind's mirror, ending in a slash. */
    public Optional<String> mirror(MirrorKind kind) {
        return Optional.ofNullable(settings.mirrors().get(kind)).map(Mirror::url);
    }
}
