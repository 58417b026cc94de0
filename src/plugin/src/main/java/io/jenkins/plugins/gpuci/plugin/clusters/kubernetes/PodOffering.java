package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import hudson.model.Descriptor;
import hudson.model.Job;
import hudson.model.Node;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.RetentionStrategy;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.JobRefused;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.lease.Owners;
import io.jenkins.plugins.gpuci.plugin.clusters.Cluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesCloud;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesFolderProperty;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesProvisioningLimits;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesSlave;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplate;
import org.csanchez.jenkins.plugins.kubernetes.pod.decorator.PodDecoratorException;
import org.csanchez.jenkins.plugins.kubernetes.pod.retention.Reaper;

/**
 * One of the kubernetes plugin's templates, and the nodes that its pods could run on. The plugin makes the pod and its node, so
 * {@code container} works and its caps hold. But its launcher is not used: that keeps a thread for each pending pod, gives up
 * after 1000 s, and tells nobody why.
 */
final class PodOffering implements Cluster.Offering {
    private static final String DEFAULT_CONTAINER = "jnlp";

    private static final Pattern QUOTA =
            Pattern.compile("exceeded quota: \\S+ requested: (\\S+), used: \\S+ limited: (\\S+)");

    private final KubernetesCluster cluster;
    private final NodePools pools;
    private final List<String> problems;

    /** @param problems what was found wrong besides the pools' own */
    PodOffering(KubernetesCluster cluster, NodePools pools, List<String> problems) {
        this.cluster = cluster;
        this.pools = pools;
        this.problems =
                Stream.concat(problems.stream(), pools.problems().stream()).toList();
    }

    @Override
    public List<NodeKind> kinds() {
        return pools.kinds();
    }

    @Override
    public List<String> problems() {
        return problems;
    }

    @Override
    public String place(Order order) throws IOException {
        KubernetesCloud cloud = cluster.cloud();
        PodTemplate template = cluster.template();
        KubernetesClient client = cluster.connect();
        Reaper.getInstance().maybeActivate();
        KubernetesSlave node = addNode(order, cloud, template);
        try {
            AgentPod pod = new AgentPod(
                    template.build(node), Objects.requireNonNullElse(template.getAgentContainer(), DEFAULT_CONTAINER));
            pod.describe(order, cluster.getName(), cluster.getQueue());
            pod.ask(order, pools);
            Optional.ofNullable(cluster.getStore()).ifPresent(pod::mount);
            ObjectMeta created = client.pods()
                    .inNamespace(node.getNamespace())
                    .resource(pod.pod())
                    .create()
                    .getMetadata();
            template.getWorkspaceVolume().createVolume(client, created);
            template.getVolumes().forEach(volume -> volume.createVolume(client, created));
            return order.agent();
        } catch (PodDecoratorException | IllegalStateException e) {
            throw new JobRefused(e.getMessage());
        } catch (KubernetesClientException e) {
            String words = KubernetesCluster.wordsOf(e);
            throw isRefusal(e) ? new JobRefused(words) : new GpuCiException(words, e);
        }
    }

    private KubernetesSlave addNode(Order order, KubernetesCloud cloud, PodTemplate template) throws IOException {
        KubernetesSlave node;
        try {
            node = KubernetesSlave.builder()
                    .name(order.agent())
                    .cloud(cloud)
                    .podTemplate(template)
                    .label(cluster.labels())
                    .computerLauncher(new JNLPLauncher())
                    .retentionStrategy(RetentionStrategy.NOOP)
                    .build();
        } catch (Descriptor.FormException e) {
            throw new JobRefused(e.getMessage());
        }
        node.setMode(Node.Mode.NORMAL);
        node.setNamespace(cluster.namespace());
        Job<?, ?> job = Jenkins.get().getItemByFullName(Owners.job(order.build()), Job.class);
        if (job == null || !KubernetesFolderProperty.isAllowed(node, job)) {
            throw new JobRefused("The cloud " + cloud.name + " is restricted to other folders.");
        }
        if (!KubernetesProvisioningLimits.get().register(cloud, template, 1)) {
            throw new GpuCiException("the cloud " + cloud.name + " or its template has reached its concurrency limit");
        }
        Jenkins.get().addNode(node);
        return node;
    }

    /** A quota, a conflict and too many requests all pass. So may a login that has expired. */
    private static boolean isRefusal(KubernetesClientException failure) {
        int code = failure.getCode();
        return code / 100 == 4
                && !Set.of(401, 408, 409, 429).contains(code)
                && !fitsQuotaLater(KubernetesCluster.wordsOf(failure));
    }

    /** Whether a quota stopped a pod that it would admit if it were otherwise unused. */
    static boolean fitsQuotaLater(String message) {
        Matcher quota = QUOTA.matcher(message);
        if (!quota.find()) {
            return false;
        }
        Map<String, String> limits = NodePools.selectorIn(quota.group(2));
        return NodePools.selectorIn(quota.group(1)).entrySet().stream()
                .allMatch(wanted -> new Quantity(wanted.getValue())
                                .compareTo(new Quantity(limits.getOrDefault(wanted.getKey(), wanted.getValue())))
                        <= 0);
    }
}
