package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HostPathVolumeSource;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.NodeSelectorTermBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimVolumeSource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.cluster.NodeChoice;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Adds what an order needs to the pod that the kubernetes plugin has made from a template. */
record AgentPod(Pod pod, String container) {
    static final String CLUSTER_LABEL = "gpu-ci.jenkins.io/cluster";
    static final String CONTAINER_ANNOTATION = "gpu-ci.jenkins.io/agent-container";

    private static final String BUILD_ANNOTATION = "gpu-ci.jenkins.io/build";
    private static final String KUEUE_LABEL = "kueue.x-k8s.io/queue-name";
    private static final String STORE_VOLUME = "gpu-ci-store";
    private static final String STORE_PATH = "/var/cache/gpu-ci";

    /** @param queue Kueue's, or null */
    void describe(Order order, String cluster, @CheckForNull String queue) {
        ObjectMeta metadata = pod.getMetadata();
        metadata.getLabels().put(CLUSTER_LABEL, cluster);
        metadata.getAnnotations().put(CONTAINER_ANNOTATION, container);
        metadata.getAnnotations().put(BUILD_ANNOTATION, order.build());
        if (queue != null) {
            metadata.getLabels().put(KUEUE_LABEL, queue);
        }
        PodSpec spec = pod.getSpec();
        spec.setRestartPolicy("Never");
        if (order.timeLimit() != null) {
            long templates = Objects.requireNonNullElse(spec.getActiveDeadlineSeconds(), Long.MAX_VALUE);
            spec.setActiveDeadlineSeconds(Math.min(templates, order.timeLimit().toSeconds()));
        }
        if (order.billing().priorityClass() != null) {
            spec.setPriorityClassName(order.billing().priorityClass());
        }
    }

    /** In every container, so that a toolchain is there inside {@code container} too. */
    void mount(PodStore store) {
        Volume volume = new VolumeBuilder().withName(STORE_VOLUME).build();
        if (store.getClaim() != null) {
            volume.setPersistentVolumeClaim(new PersistentVolumeClaimVolumeSource(store.getClaim(), false));
        } else {
            volume.setHostPath(new HostPathVolumeSource(store.getHostPath(), "Directory"));
        }
        pod.getSpec().getVolumes().add(volume);
        for (Container each : pod.getSpec().getContainers()) {
            each.getVolumeMounts().removeIf(mount -> STORE_PATH.equals(mount.getMountPath()));
            each.getVolumeMounts()
                    .add(new VolumeMountBuilder()
                            .withName(STORE_VOLUME)
                            .withMountPath(STORE_PATH)
                            .build());
        }
        set("GPU_CI_HOME", STORE_PATH);
    }

    /** The cards go to the agent's container, and the pod has no others. It can ask for only one vendor's. */
    void ask(Order order, NodePools pools) {
        for (Container each : pod.getSpec().getContainers()) {
            each.setResources(Objects.requireNonNullElseGet(each.getResources(), ResourceRequirements::new));
            for (Vendor vendor : Vendor.values()) {
                each.getResources().getLimits().remove(NodePools.resourceOf(vendor));
                each.getResources().getRequests().remove(NodePools.resourceOf(vendor));
            }
        }
        NodeChoice choice = order.choice();
        if (choice.cards() == 0) {
            // CUDA's images ask for every card, and get them from NVIDIA's runtime unless the pod was given some.
            set("NVIDIA_VISIBLE_DEVICES", "void");
            return;
        }
        Vendor vendor = choice.kinds().get(0).card().vendor();
        String resource = NodePools.resourceOf(vendor);
        agent().getResources().getLimits().put(resource, new Quantity(Integer.toString(choice.cards())));
        pod.getSpec()
                .getTolerations()
                .add(new TolerationBuilder()
                        .withKey(resource)
                        .withOperator("Exists")
                        .withEffect("NoSchedule")
                        .build());
        require(choice.kinds().stream()
                .filter(kind -> kind.card().vendor() == vendor)
                .map(pools::selectorOf)
                .distinct()
                .map(selector -> termOf(selector, order.avoided()))
                .toList());
    }

    private static NodeSelectorTerm termOf(Map<String, String> selector, Set<String> avoided) {
        NodeSelectorTerm term = new NodeSelectorTerm();
        term.getMatchExpressions().add(new NodeSelectorRequirement("kubernetes.io/os", "NotIn", List.of("windows")));
        new TreeMap<>(selector).forEach((key, value) -> term.getMatchExpressions()
                .add(new NodeSelectorRequirement(key, "In", List.of(value))));
        avoided.forEach(node ->
                term.getMatchFields().add(new NodeSelectorRequirement("metadata.name", "NotIn", List.of(node))));
        return term;
    }

    /** A node must match one of these, and still one of the template's own. */
    private void require(List<NodeSelectorTerm> terms) {
        List<NodeSelectorTerm> templates = Optional.ofNullable(pod.getSpec().getAffinity())
                .map(Affinity::getNodeAffinity)
                .map(NodeAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                .map(NodeSelector::getNodeSelectorTerms)
                .filter(own -> !own.isEmpty())
                .orElse(List.of(new NodeSelectorTerm()));
        List<NodeSelectorTerm> both = templates.stream()
                .flatMap(own -> terms.stream().map(ours -> new NodeSelectorTermBuilder(own)
                        .addAllToMatchExpressions(ours.getMatchExpressions())
                        .addAllToMatchFields(ours.getMatchFields())
                        .build()))
                .toList();
        pod.getSpec()
                .setAffinity(new AffinityBuilder(pod.getSpec().getAffinity())
                        .editOrNewNodeAffinity()
                        .withRequiredDuringSchedulingIgnoredDuringExecution(new NodeSelector(both))
                        .endNodeAffinity()
                        .build());
    }

    private void set(String name, String value) {
        agent().getEnv().removeIf(variable -> name.equals(variable.getName()));
        agent().getEnv().add(new EnvVar(name, value, null));
    }

    private Container agent() {
        return pod.getSpec().getContainers().stream()
                .filter(each -> container.equals(each.getName()))
                .findFirst()
                .orElseThrow();
    }
}
