package io.jenkins.plugins.gpuci.plugin.pages;

import hudson.Extension;
import hudson.model.AdministrativeMonitor;
import java.util.List;
import org.jenkinsci.Symbol;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells administrators of faulty cards, and of nodes whose driver gives no cards at all. */
@Extension
@Symbol("brokenGpus")
@Restricted(NoExternalUse.class)
public final class BrokenCardsMonitor extends AdministrativeMonitor {
    public BrokenCardsMonitor() {
        super("gpu-ci-broken-cards");
    }

    public List<NodeView> getNodes() {
        return NodeView.withCardsOrProblems().stream()
                .filter(NodeView::isConnected)
                .filter(node ->
                        node.getCards().isEmpty() || node.getCards().stream().anyMatch(this::isNews))
                .toList();
    }

    /** Whoever took a card out of service knows of it. */
    public boolean isNews(CardView card) {
        return card.isFaulty() && !card.isOutOfService();
    }

    @Override
    public boolean isActivated() {
        return !getNodes().isEmpty();
    }

    @Override
    public String getDisplayName() {
        return "Broken GPUs";
    }
}
