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
public final class ToolchainView {
    private final StoredToolchain toolchain;

    ToolchainView(StoredToolchain toolchain) {
        this.toolchain = toolchain;
    }

    @Exported
    public String getKind() {
        return toolchain.kind().id();
    }

    @Exported
    public String getVersion() {
        return ReportLimits.text(toolchain.version());
    }

    @Exported
    public String getSource() {
        return toolchain.source().id();
    }

    @Exported
    public List<String> getComponents() {
        return ReportLimits.list(toolchain.components()).stream()
                .map(ReportLimits::text)
                .toList();
    }

    @Exported
    public String getHome() {
        return ReportLimits.text(toolchain.home());
    }

    @Exported
    public long getBytes() {
        return toolchain.bytes();
    }

    public String getDisplaySize() {
        return Sizes.format(toolchain.bytes());
    }

    @Exported
    public Date getLastUsed() {
        return new Date(toolchain.lastUsedEpochMillis());
    }

    @Exported
    public boolean isInUse() {
        return toolchain.inUse();
    }
}
