package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.plugin.clusters.ClusterReport;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A cluster's kinds of card, and the allocations that it has been asked for. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class ClusterView {
    @Exported
    public final String name;

    @Exported
    public final String scheduler;

    @Exported
    public final List<String> problems;

    @Exported(inline = true)
    public final List<NodeKindView> kinds;

    @Exported(inline = true)
    public final List<AllocationView> allocations;

    ClusterView(ClusterReport report) {
        name = report.name();
        scheduler = report.scheduler();
        // They quote the cluster, which names its accounts and folders.
        problems = Jenkins.get().hasPermission(Jenkins.SYSTEM_READ)
                        || report.problems().isEmpty()
                ? report.problems()
                : List.of("It has a problem, which administrators can see here.");
        kinds = report.kinds().stream().map(NodeKindView::new).toList();
        allocations = report.jobs().stream().map(AllocationView::new).toList();
    }

    @ExportedBean
    public static final class NodeKindView {
        @Exported
        public final String model;

        @Exported
        public final String arch;

        @CheckForNull
        @Exported
        public final Integer memoryMiB;

        @CheckForNull
        @Exported
        public final String driver;

        @Exported
        public final int cardsPerNode;

        @Exported
        public final int nodes;

        @Exported
        public final List<String> labels;

        NodeKindView(NodeKind kind) {
            model = kind.card().displayName();
            arch = kind.card().arch();
            memoryMiB = kind.card().memoryMiB();
            driver = kind.card().driverVersion();
            cardsPerNode = kind.perNode();
            nodes = kind.nodes();
            labels = List.copyOf(CardLabels.of(kind.card()));
        }
    }

    @ExportedBean
    public static final class AllocationView {
        @Exported(inline = true)
        public final BuildView build;

        @Exported
        public final String job;

        @Exported
        public final int cards;

        @Exported
        public final String state;

        /** The cluster's own, which may name the build's account. */
        @Exported
        public final String reason;

        @Exported
        public final String node;

        @Exported
        public final long since;

        AllocationView(ClusterReport.JobReport report) {
            build = BuildView.of(report.allocation().owner());
            job = report.title();
            cards = report.allocation().cards();
            state = report.state();
            reason = build.isHidden() ? "" : report.reason();
            node = report.node();
            since = report.asked();
        }

        public String getAge() {
            return Util.getTimeSpanString(Math.max(0, System.currentTimeMillis() - since));
        }
    }
}
