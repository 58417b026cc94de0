package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.ExtensionPoint;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.host.Names;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import jenkins.model.JenkinsLocationConfiguration;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.Beta;
import org.kohsuke.stapler.DataBoundSetter;

/**
 * A scheduler that can run an agent on some of its cards. A kind of cluster is one subclass. The methods that reach the cluster
 * are called one at a time, but for {@link #cleanUp}, and may take long.
 */
public abstract class Cluster implements Describable<Cluster>, ExtensionPoint {
    /** How the names of all agents of clusters begin, and so those of their jobs. */
    protected static final String AGENT_PREFIX = "gpu-ci-";

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,29}");

    private final String name;
    private String labels;
    private List<DeclaredCard> cards = new ArrayList<>();
    private int maxPending = 10;
    private int maxWait = 24 * 60;

    protected Cluster(String name) {
        this.name = Util.fixNull(name).strip();
    }

    /** What a cluster has at one time, and the way to ask for it. */
    @Restricted(Beta.class)
    public interface Offering {
        List<NodeKind> kinds();

        /** What an administrator would want to mend. */
        List<String> problems();

        /**
         * Adds a node of the order's name to Jenkins, and has the cluster start its agent.
         *
         * @return what the cluster calls the job
         * @throws JobRefused if asking again cannot help
         */
        String place(Order order) throws IOException, InterruptedException;
    }

    /** Such as {@code Slurm job} or {@code pod}. */
    protected abstract String noun();

    protected abstract Offering survey() throws IOException, InterruptedException;

    /** With one query: at least every job of this cluster's agents that still has or awaits cards, whoever's they are. */
    protected abstract List<JobStatus> list() throws IOException, InterruptedException;

    /** It is called again for those that stay. */
    protected abstract void cancel(List<JobStatus> jobs) throws IOException, InterruptedException;

    /** Whether these rules tell the cluster which job is to go first. */
    protected abstract boolean ranks(Order.Billing billing);

    /** How long it may take to add a node that {@link #survey} did not find. */
    protected Duration timeToGrow() {
        return Duration.ZERO;
    }

    /** The last lines that an agent printed, for one that never connected. */
    protected abstract String lastWords(String agent) throws IOException, InterruptedException;

    /** Removes what is left of a job that is over. */
    protected abstract void cleanUp(String agent) throws IOException, InterruptedException;

    /** Refuses settings that make no sense. */
    protected void validate() throws GpuCiException {
        requireName(name);
        for (String label : labelSet()) {
            if (CardLabels.isReserved(label) && !label.equals(Trait.OPENCL.label())) {
                throw new GpuCiException(
                        label + " is a label of cards, which a cluster cannot give to all of its agents.");
            }
        }
        if (maxPending < 1 || maxWait < 1) {
            throw new GpuCiException("A cluster's maxPending and maxWait must be 1 or more.");
        }
        declaredCards();
    }

    static String requireName(String name) throws GpuCiException {
        if (!NAME.matcher(name).matches()) {
            throw new GpuCiException(
                    "A cluster's name must be up to 30 lower-case letters, digits and hyphens, and begin"
                            + " with a letter, not " + Names.quote(name) + ".");
        }
        return name;
    }

    /** By type, which is empty for a card that was given none. */
    protected final Map<String, Card> declaredCards() throws GpuCiException {
        Map<String, Card> byType = new LinkedHashMap<>();
        for (DeclaredCard card : cards) {
            if (byType.put(Util.fixNull(card.getType()), card.toCard()) != null) {
                throw new GpuCiException("Each kind of card needs a type of its own.");
            }
        }
        return byType;
    }

    /** For its agents' nodes. A card's label is left for the probe to confirm. */
    protected final String labelString() {
        return labelSet().stream()
                .filter(label -> !CardLabels.isReserved(label))
                .map(LabelAtom::escape)
                .collect(Collectors.joining(" "));
    }

    /** Another controller's differs, even that of a copy of this one's home at another address. */
    protected static String controllerTag() {
        String url = JenkinsLocationConfiguration.get().getUrl();
        return Sha256.of(Jenkins.get().getLegacyInstanceId() + url).substring(0, 10);
    }

    final String agentPrefix() {
        return AGENT_PREFIX + name + "-" + controllerTag() + "-";
    }

    final Set<String> labelSet() {
        return new TreeSet<>(List.of(Util.tokenize(name + " " + Util.fixNull(labels))));
    }

    public String getName() {
        return name;
    }

    @CheckForNull
    public String getLabels() {
        return labels;
    }

    @DataBoundSetter
    public void setLabels(@CheckForNull String labels) {
        this.labels = Util.fixEmptyAndTrim(labels);
    }

    public List<DeclaredCard> getCards() {
        return List.copyOf(cards);
    }

    @DataBoundSetter
    public void setCards(List<DeclaredCard> cards) {
        this.cards = new ArrayList<>(cards);
    }

    public int getMaxPending() {
        return maxPending;
    }

    @DataBoundSetter
    public void setMaxPending(int maxPending) {
        this.maxPending = maxPending;
    }

    /** In minutes. */
    public int getMaxWait() {
        return maxWait;
    }

    @DataBoundSetter
    public void setMaxWait(int maxWait) {
        this.maxWait = maxWait;
    }
}
