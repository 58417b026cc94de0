package io.jenkins.plugins.gpuci.plugin.usage;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A toolchain, library or host compiler that a build used. A class and not a record, because XStream cannot read records back. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class UsedToolchain {
    /** Empty for the built-in node. */
    @Exported
    public final String node;

    @Exported
    public final String kind;

    @Exported
    public final String version;

    @Exported
    public final String source;

    @Exported
    public final String home;

    private UsedToolchain(String node, String kind, String version, String source, String home) {
        this.node = node;
        this.kind = kind;
        this.version = ReportLimits.text(version);
        this.source = ReportLimits.text(source);
        this.home = ReportLimits.text(home);
    }

    /** The toolchain, each of its libraries, and its host compiler. */
    public static List<UsedToolchain> partsOf(Toolchain toolchain, String node) {
        String source = toolchain.source().id();
        List<UsedToolchain> parts = new ArrayList<>();
        parts.add(new UsedToolchain(node, toolchain.kind().id(), toolchain.version(), source, toolchain.home()));
        toolchain
                .libraries()
                .forEach((library, version) ->
                        parts.add(new UsedToolchain(node, library.id(), version, source, toolchain.home())));
        ChosenCompiler chosen = toolchain.hostCompiler();
        if (chosen != null) {
            parts.add(new UsedToolchain(
                    node,
                    chosen.compiler().kind().id(),
                    chosen.version(),
                    chosen.source().id(),
                    chosen.cxx()));
        }
        return parts;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof UsedToolchain used
                && node.equals(used.node)
                && kind.equals(used.kind)
                && Objects.equals(home, used.home);
    }

    @Override
    public int hashCode() {
        return Objects.hash(node, kind, home);
    }
}
