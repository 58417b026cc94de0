package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Action;
import hudson.model.Computer;
import hudson.model.Failure;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.forms.GpusAction;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.tools.AgentStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.model.TransientActionFactory;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.verb.POST;
import org.springframework.security.access.AccessDeniedException;

/** One node's cards, labels and toolchains, and what an administrator can do to them. */
@Restricted(NoExternalUse.class)
public final class NodePage extends NodeView implements GpusAction, StaplerProxy {
    private static final Logger LOGGER = Logger.getLogger(NodePage.class.getName());
    private static final long PROBE_WAIT_SECONDS = 10;

    private NodePage(Computer computer) {
        super(computer);
    }

    public List<CardKind> getKinds() {
        return CardKind.among(inventory().map(Inventory::cards).orElse(List.of()));
    }

    /** Those that belong to none of its cards. */
    public List<String> getOwnLabels() {
        List<String> own = new ArrayList<>(getLabels());
        inventory().ifPresent(found -> found.cards().forEach(card -> own.removeAll(CardLabels.of(card))));
        return own;
    }

    /** Null when the agent cannot be asked. */
    @CheckForNull
    @Exported(inline = true)
    public List<ToolchainView> getToolchains() throws InterruptedException {
        Node node = getComputer().getNode();
        if (node == null || !isConnected()) {
            return null;
        }
        try {
            return ReportLimits.list(AgentStore.list(node)).stream()
                    .map(ToolchainView::of)
                    .toList();
        } catch (IOException e) {
            LOGGER.log(Level.FINE, e, () -> "Could not list the toolchains of " + node.getDisplayName());
            return null;
        }
    }

    @POST
    public HttpResponse doProbe() {
        getComputer().checkPermission(Computer.CONFIGURE);
        Leases.get().refreshMemory(getName(), Duration.ZERO);
        Prober.get()
                .probe(getComputer())
                .completeOnTimeout(null, PROBE_WAIT_SECONDS, TimeUnit.SECONDS)
                .join();
        return HttpResponses.redirectToDot();
    }

    @POST
    public HttpResponse doTakeOutOfService(@QueryParameter String id, @QueryParameter String reason)
            throws IOException {
        requireOwnCard(id);
        String why = Util.fixEmptyAndTrim(reason);
        String who = Jenkins.getAuthentication2().getName();
        OutOfService.get().takeOut(id, "Taken out of service by " + who + (why == null ? "" : ": " + why));
        return HttpResponses.redirectToDot();
    }

    @POST
    public HttpResponse doPutBack(@QueryParameter String id) throws IOException {
        requireOwnCard(id);
        OutOfService.get().putBack(id);
        return HttpResponses.redirectToDot();
    }

    /** A node can report any id, so the right to configure one gives no say over a card that another reports too. */
    public boolean mayWithdraw(String cardId) {
        return Fleet.get().nodesReporting(cardId).stream().allMatch(node -> node.hasPermission(Computer.CONFIGURE));
    }

    private void requireOwnCard(String id) {
        getComputer().checkPermission(Computer.CONFIGURE);
        if (id == null || getCards().stream().noneMatch(card -> id.equals(card.id))) {
            throw new Failure("This node has no card with that id");
        }
        if (!mayWithdraw(id)) {
            throw new AccessDeniedException("Another node reports this card too, and you may not configure that one");
        }
    }

    @Override
    public Object getTarget() {
        getComputer().checkPermission(Jenkins.READ);
        return this;
    }

    @Extension
    public static final class NodePageFactory extends TransientActionFactory<Computer> {
        @Override
        public Class<Computer> type() {
            return Computer.class;
        }

        @NonNull
        @Override
        public Collection<? extends Action> createFor(@NonNull Computer computer) {
            return List.of(new NodePage(computer));
        }
    }
}
