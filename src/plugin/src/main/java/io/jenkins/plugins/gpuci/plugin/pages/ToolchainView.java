package io.jenkins.plugins.gpuci.plugin.pages;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import java.util.Date;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A toolchain in a node's store. */
@ExportedBean
@Restricted(NoExternalUse.class)
public record ToolchainView(
        @Exported String kind,
        @Exported String version,
        @Exported String source,
        @Exported List<String> components,
        @Exported String home,
        @Exported long bytes,
        @Exported Date lastUsed,
        @Exported boolean inUse) {

    static ToolchainView of(StoredToolchain stored) {
        return new ToolchainView(
                stored.kind().id(),
                ReportLimits.text(stored.version()),
                stored.source().id(),
                ReportLimits.list(stored.components()).stream()
                        .map(ReportLimits::text)
                        .toList(),
                ReportLimits.text(stored.home()),
                stored.bytes(),
                new Date(stored.lastUsedEpochMillis()),
                stored.inUse());
    }

    public String displaySize() {
        return Sizes.format(bytes);
    }
}
