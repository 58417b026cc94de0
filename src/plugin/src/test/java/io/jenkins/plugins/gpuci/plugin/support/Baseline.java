package io.jenkins.plugins.gpuci.plugin.support;

import hudson.model.Item;
import hudson.model.Node;
import hudson.util.PersistedList;
import io.jenkins.plugins.gpuci.plugin.caches.CompilerCacheConfiguration;
import io.jenkins.plugins.gpuci.plugin.clusters.ClusterConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import jenkins.model.Jenkins;

/**
 * What a controller had as a test began: its top-level items, nodes, clouds, security, proxy, global properties and this
 * plugin's settings. Everything is looked up anew, since the test may have restarted Jenkins.
 */
final class Baseline {
    private interface Setter<O, V> {
        void set(O owner, V value) throws Exception;
    }

    private interface Undo {
        void run() throws Exception;
    }

    private final List<String> items =
            Jenkins.get().getItems().stream().map(Item::getName).toList();
    private final List<String> nodes =
            Jenkins.get().getNodes().stream().map(Node::getNodeName).toList();
    private final List<Undo> settings = new ArrayList<>();

    Baseline() {
        keep(Jenkins::get, Jenkins::getAuthorizationStrategy, Jenkins::setAuthorizationStrategy);
        keep(Jenkins::get, Jenkins::getSecurityRealm, Jenkins::setSecurityRealm);
        keep(Jenkins::get, Jenkins::getProxy, Jenkins::setProxy);
        keep(() -> Jenkins.get().clouds);
        keep(() -> Jenkins.get().getGlobalNodeProperties());
        keep(ClusterConfiguration::get, ClusterConfiguration::getClusters, ClusterConfiguration::setClusters);
        keep(DetectionConfiguration::get, DetectionConfiguration::getNodes, DetectionConfiguration::setNodes);
        keep(SharingConfiguration::get, SharingConfiguration::getRules, SharingConfiguration::setRules);
        Supplier<CompilerCacheConfiguration> cache = CompilerCacheConfiguration::get;
        keep(cache, CompilerCacheConfiguration::getStorage, CompilerCacheConfiguration::setStorage);
        keep(cache, CompilerCacheConfiguration::getCredentialsId, CompilerCacheConfiguration::setCredentialsId);
        keep(cache, CompilerCacheConfiguration::getReadCredentialsId, CompilerCacheConfiguration::setReadCredentialsId);
        Supplier<ToolchainConfiguration> toolchains = ToolchainConfiguration::get;
        keep(toolchains, ToolchainConfiguration::getSources, ToolchainConfiguration::setSources);
        keep(toolchains, ToolchainConfiguration::getMirrors, ToolchainConfiguration::setMirrors);
        keep(toolchains, ToolchainConfiguration::getChecksums, ToolchainConfiguration::setChecksums);
        keep(toolchains, ToolchainConfiguration::getStoreLimit, ToolchainConfiguration::setStoreLimit);
        keep(toolchains, ToolchainConfiguration::isHipInstallerAllowed, ToolchainConfiguration::setHipInstallerAllowed);
        keep(toolchains, ToolchainConfiguration::isPasswordsOnAgents, ToolchainConfiguration::setPasswordsOnAgents);
        keep(
                toolchains,
                ToolchainConfiguration::isDownloadOnController,
                ToolchainConfiguration::setDownloadOnController);
    }

    /** Puts the settings back, and removes the items and nodes that have been added. */
    void restore() throws Exception {
        for (Undo undo : settings) {
            undo.run();
        }
        for (Item item : Jenkins.get().getItems()) {
            if (!items.contains(item.getName())) {
                item.delete();
            }
        }
        for (Node node : Jenkins.get().getNodes()) {
            if (!nodes.contains(node.getNodeName())) {
                Controller.remove(node);
            }
        }
    }

    private <T> void keep(Supplier<PersistedList<T>> list) {
        keep(list, List::copyOf, (PersistedList<T> now, List<T> before) -> now.replaceBy(before));
    }

    private <O, V> void keep(Supplier<O> owner, Function<O, V> getter, Setter<O, V> setter) {
        V before = getter.apply(owner.get());
        settings.add(() -> {
            if (!Objects.equals(getter.apply(owner.get()), before)) {
                setter.set(owner.get(), before);
            }
        });
    }
}
