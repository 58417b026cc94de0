package io.jenkins.plugins.gpuci.plugin.clusters.slurm;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Descriptor;
import hudson.model.Label;
import hudson.remoting.Launcher;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.CardDescription;
import io.jenkins.plugins.gpuci.engine.cluster.JobRefused;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.JobFolders;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.SlurmNodes;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.Submission;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.plugin.clusters.Cluster;
import io.jenkins.plugins.gpuci.plugin.clusters.ClusterDescriptor;
import io.jenkins.plugins.gpuci.plugin.forms.WholeNumberField;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.model.JenkinsLocationConfiguration;
import jenkins.slaves.JnlpAgentReceiver;
import net.sf.json.JSONObject;
import org.apache.commons.lang3.StringUtils;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** A Slurm cluster, reached through an agent on one of its login nodes. */
public final class SlurmCluster extends Cluster {
    private final String submitOn;
    private final String root;
    private String partition;
    private String cpuPartition;
    private String account;
    private Integer cpusPerCard;
    private String memoryPerCard;
    private String setup;
    private String store;
    private String options;
    private String jenkinsUrl;

    @DataBoundConstructor
    public SlurmCluster(String name, String submitOn, String root) {
        super(name);
        this.submitOn = Util.fixEmptyAndTrim(submitOn);
        this.root = Util.fixEmptyAndTrim(root);
    }

    @Override
    protected void validate() throws GpuCiException {
        super.validate();
        if (submitOn == null) {
            throw new GpuCiException("It needs submitOn: the name or label of an agent that has sbatch.");
        }
        requireFolder("root", root);
        requireFolder("store", storeOrDefault());
        if (cpusPerCard != null && cpusPerCard < 1) {
            throw new GpuCiException("Its cpusPerCard must be 1 or more.");
        }
        submission();
    }

    /** Slurm reads {@code %} and a backslash in the path of a job's log, and Pipeline's {@code sh} hangs on an apostrophe. */
    private static String requireFolder(String setting, @CheckForNull String path) throws GpuCiException {
        if (path == null || !path.matches("/[^%'\\\\\\p{Cntrl}]+")) {
            throw new GpuCiException(
                    "Its " + setting + " must be an absolute path, with no %, apostrophe or backslash, that the login"
                            + " node and the compute nodes share.");
        }
        return path;
    }

    @Override
    protected String noun() {
        return "Slurm job";
    }

    @Override
    protected Offering survey() throws IOException, InterruptedException {
        LoginNode login = LoginNode.matching(submitOn);
        login.clearAbandonedCells(folders());
        return new Partitions(new SlurmNodes(login.nodes(), declaredCards()));
    }

    @Override
    protected List<JobStatus> list() throws IOException, InterruptedException {
        return LoginNode.matching(submitOn).jobs(AGENT_PREFIX);
    }

    @Override
    protected void cancel(List<JobStatus> jobs) throws IOException, InterruptedException {
        List<String> ids = jobs.stream()
                .filter(job -> job.state() != JobState.ENDING)
                .map(JobStatus::id)
                .toList();
        if (!ids.isEmpty()) {
            LoginNode.matching(submitOn).cancel(ids);
        }
    }

    @Override
    protected boolean ranks(Order.Billing billing) {
        return billing.qos() != null;
    }

    @Override
    protected String lastWords(String agent) throws IOException, InterruptedException {
        return LoginNode.matching(submitOn).lastWords(folders(), agent);
    }

    @Override
    protected void cleanUp(String agent) throws IOException, InterruptedException {
        LoginNode.matching(submitOn).remove(folders(), agent);
    }

    private JobFolders folders() {
        return new JobFolders(StringUtils.stripEnd(root, "/") + "/" + controllerTag());
    }

    private String storeOrDefault() {
        return store != null ? store : StringUtils.stripEnd(root, "/") + "/store";
    }

    private Submission submission() throws GpuCiException {
        return new Submission(
                partition,
                cpuPartition,
                account,
                cpusPerCard,
                CardDescription.mebibytes(memoryPerCard),
                Shell.words(Util.fixNull(options)));
    }

    private final class Partitions implements Offering {
        private final SlurmNodes nodes;

        Partitions(SlurmNodes nodes) {
            this.nodes = nodes;
        }

        @Override
        public List<NodeKind> kinds() {
            return nodes.in(partition).kinds();
        }

        @Override
        public List<String> problems() {
            Stream<String> missing = Stream.of(partition, cpuPartition)
                    .filter(Objects::nonNull)
                    .flatMap(Texts::items)
                    .filter(name -> nodes.in(name).groups().isEmpty())
                    .map(name -> "sinfo lists no partition named " + name + ".");
            return Stream.concat(missing, nodes.in(partition).problems().stream())
                    .toList();
        }

        @Override
        public String place(Order order) throws IOException, InterruptedException {
            String url = jenkinsUrl != null
                    ? jenkinsUrl
                    : JenkinsLocationConfiguration.get().getUrl();
            if (url == null) {
                throw new JobRefused("Jenkins's URL is not set, so an agent could not connect to it.");
            }
            LoginNode login = LoginNode.matching(submitOn);
            JobFolders folders = folders();
            String jar = folders.jar(Launcher.VERSION);
            try {
                login.provideAgentJar(jar);
            } catch (FileSystemException e) {
                throw new JobRefused("Its root cannot be written: " + e);
            }
            String agent = order.agent();
            try {
                Jenkins.get().addNode(new SlurmAgent(agent, folders.root(agent), labelString()));
            } catch (Descriptor.FormException e) {
                throw new JobRefused(e.getMessage());
            }
            return login.sbatch(
                    submission().arguments(order, nodes),
                    folders,
                    agent,
                    folders.script(agent, url, jar, storeOrDefault(), Util.fixNull(setup)),
                    JnlpAgentReceiver.SLAVE_SECRET.mac(agent));
        }
    }

    public String getSubmitOn() {
        return submitOn;
    }

    public String getRoot() {
        return root;
    }

    @CheckForNull
    public String getPartition() {
        return partition;
    }

    @DataBoundSetter
    public void setPartition(@CheckForNull String partition) {
        this.partition = Util.fixEmptyAndTrim(partition);
    }

    @CheckForNull
    public String getCpuPartition() {
        return cpuPartition;
    }

    @DataBoundSetter
    public void setCpuPartition(@CheckForNull String cpuPartition) {
        this.cpuPartition = Util.fixEmptyAndTrim(cpuPartition);
    }

    @CheckForNull
    public String getAccount() {
        return account;
    }

    @DataBoundSetter
    public void setAccount(@CheckForNull String account) {
        this.account = Util.fixEmptyAndTrim(account);
    }

    @CheckForNull
    public Integer getCpusPerCard() {
        return cpusPerCard;
    }

    @DataBoundSetter
    public void setCpusPerCard(@CheckForNull Integer cpusPerCard) {
        this.cpusPerCard = cpusPerCard;
    }

    @CheckForNull
    public String getMemoryPerCard() {
        return memoryPerCard;
    }

    @DataBoundSetter
    public void setMemoryPerCard(@CheckForNull String memoryPerCard) {
        this.memoryPerCard = Util.fixEmptyAndTrim(memoryPerCard);
    }

    @CheckForNull
    public String getSetup() {
        return setup;
    }

    @DataBoundSetter
    public void setSetup(@CheckForNull String setup) {
        this.setup = Util.fixEmptyAndTrim(setup);
    }

    @CheckForNull
    public String getStore() {
        return store;
    }

    @DataBoundSetter
    public void setStore(@CheckForNull String store) {
        this.store = Util.fixEmptyAndTrim(store);
    }

    @CheckForNull
    public String getOptions() {
        return options;
    }

    @DataBoundSetter
    public void setOptions(@CheckForNull String options) {
        this.options = Util.fixEmptyAndTrim(options);
    }

    @CheckForNull
    public String getJenkinsUrl() {
        return jenkinsUrl;
    }

    @DataBoundSetter
    public void setJenkinsUrl(@CheckForNull String jenkinsUrl) {
        this.jenkinsUrl = Util.fixEmptyAndTrim(jenkinsUrl);
    }

    @Extension
    @Symbol("slurm")
    public static final class DescriptorImpl extends ClusterDescriptor {
        private static final WholeNumberField CPUS_PER_CARD =
                new WholeNumberField("cpusPerCard", "CPUs per card", 1, Integer.MAX_VALUE);

        @NonNull
        @Override
        public String getDisplayName() {
            return "Slurm";
        }

        @Override
        public Cluster newInstance(StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
            return super.newInstance(request, CPUS_PER_CARD.requireUnlessBlank(form));
        }

        @POST
        public FormValidation doCheckSubmitOn(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            Label label = Jenkins.get().getLabel(Util.fixEmptyAndTrim(value));
            if (label == null) {
                return FormValidation.error("Give the name or label of an agent that has sbatch");
            }
            return label.getNodes().isEmpty()
                    ? FormValidation.warning("No agent matches at present")
                    : FormValidation.ok();
        }

        @POST
        public FormValidation doCheckRoot(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> requireFolder("root", value.strip()));
        }

        @POST
        public FormValidation doCheckCpusPerCard(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return CPUS_PER_CARD.checkUnlessBlank(value);
        }

        @POST
        public FormValidation doCheckMemoryPerCard(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> CardDescription.mebibytes(Util.fixEmptyAndTrim(value)));
        }
    }
}
