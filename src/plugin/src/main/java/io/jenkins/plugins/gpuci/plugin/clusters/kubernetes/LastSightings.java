package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.ExtensionList;
import hudson.Util;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watcher;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesSlave;
import org.csanchez.jenkins.plugins.kubernetes.pod.retention.Reaper;
import org.jenkinsci.plugins.kubernetes.auth.KubernetesAuthException;
import org.jenkinsci.plugins.variant.OptionalExtension;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Keeps the last that the kubernetes plugin's watch saw of each of our pods. A pod that ends is gone within a second, and with it
 * the cause. This comes first, since the plugin's own listeners delete it.
 */
@OptionalExtension(requirePlugins = KubernetesCluster.PLUGIN, ordinal = 1000)
@Restricted(NoExternalUse.class)
public final class LastSightings implements Reaper.Listener {
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);
    private static final int LAST_LINES = 5;

    private final Cache<String, Pod> pods =
            CacheBuilder.newBuilder().expireAfterWrite(KEPT_FOR).build();
    private final Cache<String, String> logs =
            CacheBuilder.newBuilder().expireAfterWrite(KEPT_FOR).build();

    static LastSightings get() {
        return ExtensionList.lookupSingleton(LastSightings.class);
    }

    @Override
    public void onEvent(
            @NonNull Watcher.Action action,
            @NonNull KubernetesSlave node,
            @NonNull Pod pod,
            @NonNull Set<String> reasons)
            throws IOException {
        if (!pod.getMetadata().getLabels().containsKey(AgentPod.CLUSTER_LABEL)) {
            return;
        }
        String name = pod.getMetadata().getName();
        pods.put(name, pod);
        if (action == Watcher.Action.MODIFIED && new PodReading(pod).hasFailed() && logs.getIfPresent(name) == null) {
            logs.put(name, lastLines(node, pod));
        }
    }

    /** Those of a cluster, whether they still exist or not. */
    Stream<Pod> of(String cluster) {
        return pods.asMap().values().stream()
                .filter(pod -> cluster.equals(pod.getMetadata().getLabels().get(AgentPod.CLUSTER_LABEL)));
    }

    String lastWords(String agent) {
        return Util.fixNull(logs.getIfPresent(agent));
    }

    void forget(String agent) {
        pods.invalidate(agent);
        logs.invalidate(agent);
    }

    private static String lastLines(KubernetesSlave node, Pod pod) throws IOException {
        try {
            return node.getKubernetesCloud()
                    .connect()
                    .pods()
                    .resource(pod)
                    .inContainer(pod.getMetadata().getAnnotations().get(AgentPod.CONTAINER_ANNOTATION))
                    .tailingLines(LAST_LINES)
                    .getLog()
                    .lines()
                    .map(ReportLimits::text)
                    .collect(Collectors.joining("\n"));
        } catch (KubernetesAuthException | KubernetesClientException alreadyGone) {
            return "";
        }
    }
}
