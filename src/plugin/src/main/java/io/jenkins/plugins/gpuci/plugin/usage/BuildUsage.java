package io.jenkins.plugins.gpuci.plugin.usage;

import hudson.model.Api;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jenkins.model.RunAction2;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The cards and toolchains that a build used, and the page that shows them. */
@ExportedBean
public final class BuildUsage implements RunAction2 {
    private final CopyOnWriteArrayList<UsedCard> cards = new CopyOnWriteArrayList<>();
    private final CopyOnWriteArrayList<UsedToolchain> toolchains = new CopyOnWriteArrayList<>();
    private transient Run<?, ?> run;

    private BuildUsage() {}

    /** The build's record, added on first use. Parallel branches may ask at once. */
    public static synchronized BuildUsage of(Run<?, ?> run) {
        BuildUsage usage = run.getAction(BuildUsage.class);
        if (usage == null) {
            usage = new BuildUsage();
            run.addAction(usage);
        }
        return usage;
    }

    public synchronized void addCards(String node, List<Card> leased) {
        for (Card card : leased) {
            if (cards.stream()
                    .noneMatch(
                            used -> used.getNode().equals(node) && used.getId().equals(card.id()))) {
                cards.add(new UsedCard(node, card));
            }
        }
    }

    public synchronized void addToolchain(UsedToolchain toolchain) {
        if (!toolchains.contains(toolchain)) {
            toolchains.add(toolchain);
        }
    }

    @Exported
    public List<UsedCard> getCards() {
        return List.copyOf(cards);
    }

    @Exported
    public List<UsedToolchain> getToolchains() {
        return List.copyOf(toolchains);
    }

    public Run<?, ?> getRun() {
        return run;
    }

    public Api getApi() {
        return new Api(this);
    }

    @Override
    public void onAttached(Run<?, ?> owner) {
        run = owner;
    }

    @Override
    public void onLoad(Run<?, ?> owner) {
        run = owner;
    }

    @Override
    public String getIconFileName() {
        return "symbol-hardware-chip-outline plugin-ionicons-api";
    }

    @Override
    public String getDisplayName() {
        return "GPUs and toolchains";
    }

    @Override
    public String getUrlName() {
        return "gpus";
    }
}
