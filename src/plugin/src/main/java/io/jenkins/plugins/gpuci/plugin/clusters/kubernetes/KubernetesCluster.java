package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Util;
import hudson.util.ComboBoxModel;
import hudson.util.FormValidation;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.host.Names;
import io.jenkins.plugins.gpuci.plugin.clusters.Cluster;
import io.jenkins.plugins.gpuci.plugin.clusters.ClusterDescriptor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesCloud;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplate;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplateUtils;
import org.jenkinsci.Symbol;
import org.jenkinsci.plugins.kubernetes.auth.KubernetesAuthException;
import org.jenkinsci.plugins.variant.OptionalExtension;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A Kubernetes cluster, reached through one of the kubernetes plugin's clouds. */
public final class KubernetesCluster extends Cluster {
    static final String PLUGIN = "kubernetes";

    private static final int FORBIDDEN = 403;

    private final String cloud;
    private final String inheritFrom;
    private PodStore store;
    private String queue;

    @DataBoundConstructor
    public KubernetesCluster(String name, String cloud, String inheritFrom) {
        super(name);
        this.cloud = Util.fixEmptyAndTrim(cloud);
        this.inheritFrom = Util.fixEmptyAndTrim(inheritFrom);
    }

    /** Not that the cloud exists: configuration as code may add it later. */
    @Override
    protected void validate() throws GpuCiException {
        super.validate();
        if (cloud == null || inheritFrom == null) {
            throw new GpuCiException(
                    "It needs cloud and inheritFrom: the names of a Kubernetes cloud and of its pod template.");
        }
        if (store != null) {
            store.validate();
        }
        List<Vendor> unselected = declaredCards().entrySet().stream()
                .filter(card -> NodePools.selectorIn(card.getKey()).isEmpty())
                .map(card -> card.getValue().vendor())
                .toList();
        if (Set.copyOf(unselected).size() < unselected.size()) {
            throw new GpuCiException(
                    "To tell one vendor's cards apart, give each a node label as its type, such as pool=mi210.");
        }
    }

    @Override
    protected String noun() {
        return "pod";
    }

    @Override
    protected Offering survey() throws IOException {
        PodTemplate template = template();
        Map<String, String> selector = new HashMap<>(NodePools.selectorIn(template.getNodeSelector()));
        Optional.ofNullable(template.getYamlsPod())
                .map(Pod::getSpec)
                .map(PodSpec::getNodeSelector)
                .ifPresent(selector::putAll);
        List<String> problems = new ArrayList<>();
        List<Node> nodes = List.of();
        try {
            nodes = connect().nodes().withLabels(selector).list().getItems();
        } catch (KubernetesClientException e) {
            if (e.getCode() != FORBIDDEN) {
                throw new GpuCiException(wordsOf(e), e);
            }
            if (getCards().isEmpty()) {
                problems.add("The cloud's account may not list nodes. Allow that, or declare the cards.");
            }
        }
        if (store == null) {
            problems.add("It has no store, so every pod fetches its toolchains again.");
        }
        return new PodOffering(this, new NodePools(nodes, declaredCards()), problems);
    }

    @Override
    protected List<JobStatus> list() throws IOException {
        try {
            List<Pod> existing = connect()
                    .pods()
                    .inNamespace(namespace())
                    .withLabel(AgentPod.CLUSTER_LABEL, getName())
                    .list()
                    .getItems();
            Map<String, JobStatus> byAgent = new HashMap<>();
            Stream.concat(
                            LastSightings.get().of(getName()).map(pod -> new PodReading(pod).status(false)),
                            existing.stream().map(pod -> new PodReading(pod).status(true)))
                    .forEachOrdered(status -> byAgent.put(status.agent(), status));
            return List.copyOf(byAgent.values());
        } catch (KubernetesClientException e) {
            throw new GpuCiException(wordsOf(e), e);
        }
    }

    /** Whatever the cloud's pod retention says, since a pod that stays keeps its cards. */
    @Override
    protected void cancel(List<JobStatus> jobs) throws IOException {
        try {
            for (JobStatus job : jobs) {
                connect().pods().inNamespace(namespace()).withName(job.agent()).delete();
            }
        } catch (KubernetesClientException e) {
            throw new GpuCiException(wordsOf(e), e);
        }
    }

    /** An autoscaler may add a node. */
    @Override
    protected Duration timeToGrow() {
        return Duration.ofMinutes(15);
    }

    @Override
    protected boolean ranks(Order.Billing billing) {
        return billing.priorityClass() != null;
    }

    @Override
    protected String lastWords(String agent) {
        return LastSightings.get().lastWords(agent);
    }

    @Override
    protected void cleanUp(String agent) {
        LastSightings.get().forget(agent);
    }

    String labels() {
        return labelString();
    }

    KubernetesCloud cloud() throws GpuCiException {
        if (Jenkins.get().getCloud(cloud) instanceof KubernetesCloud found) {
            return found;
        }
        throw new GpuCiException("there is no Kubernetes cloud named " + Names.quote(cloud));
    }

    PodTemplate template() throws GpuCiException {
        PodTemplate named = PodTemplateUtils.getTemplateByName(inheritFrom, cloud().getAllTemplates());
        if (named == null) {
            throw new GpuCiException("the cloud " + cloud + " has no pod template named " + Names.quote(inheritFrom));
        }
        return cloud().getUnwrappedTemplate(named);
    }

    KubernetesClient connect() throws IOException {
        try {
            return cloud().connect();
        } catch (KubernetesAuthException e) {
            throw new GpuCiException("the credentials of the cloud " + cloud + " do not work: " + e.getMessage(), e);
        }
    }

    /** As the kubernetes plugin chooses it. */
    String namespace() throws IOException {
        PodTemplate template = template();
        return Optional.ofNullable(template.getYamlsPod())
                .map(Pod::getMetadata)
                .map(ObjectMeta::getNamespace)
                .or(() -> Optional.ofNullable(Util.fixEmpty(template.getNamespace())))
                .orElse(Objects.requireNonNullElse(connect().getNamespace(), "default"));
    }

    static String wordsOf(KubernetesClientException failure) {
        return failure.getStatus() != null
                ? failure.getStatus().getMessage()
                : ExceptionUtils.getRootCauseMessage(failure);
    }

    public String getCloud() {
        return cloud;
    }

    public String getInheritFrom() {
        return inheritFrom;
    }

    @CheckForNull
    public PodStore getStore() {
        return store;
    }

    @DataBoundSetter
    public void setStore(@CheckForNull PodStore store) {
        this.store = store != null && store.isSet() ? store : null;
    }

    @CheckForNull
    public String getQueue() {
        return queue;
    }

    @DataBoundSetter
    public void setQueue(@CheckForNull String queue) {
        this.queue = Util.fixEmptyAndTrim(queue);
    }

    @OptionalExtension(requirePlugins = PLUGIN)
    @Symbol("kubernetes")
    public static final class DescriptorImpl extends ClusterDescriptor {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Kubernetes";
        }

        @POST
        public ComboBoxModel doFillCloudItems() {
            Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
            return new ComboBoxModel(Jenkins.get().clouds.getAll(KubernetesCloud.class).stream()
                    .map(each -> each.name)
                    .toList());
        }

        @POST
        public FormValidation doCheckInheritFrom(@QueryParameter String cloud, @QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            if (Util.fixEmptyAndTrim(cloud) == null || Util.fixEmptyAndTrim(value) == null) {
                return FormValidation.error("Name a cloud and one of its pod templates");
            }
            try {
                new KubernetesCluster("", cloud, value).template();
                return FormValidation.ok();
            } catch (GpuCiException e) {
                return FormValidation.warning("At present " + e.getMessage());
            }
        }
    }
}
