package io.jenkins.plugins.gpuci.plugin.usage;

import io.jenkins.plugins.gpuci.engine.gpu.Reported;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A toolchain that a build used. A class and not a record, because XStream cannot read records back. */
@ExportedBean(defaultVisibility = 2)
public final class UsedToolchain {
    private final String node;
    private final String kind;
    private final String version;
    private final String source;
    private final String home;

    public UsedToolchain(String node, String kind, String version, String source, String home) {
        this.node = node;
        this.kind = kind;
        this.version = Reported.text(version);
        this.source = Reported.text(source);
        this.home = Reported.text(home);
    }

    /** Empty for the built-in node. */
    @Exported
    public String getNode() {
        return node;
    }

    @Exported
    public String getKind() {
        return kind;
    }

    @Exported
    public String getVersion() {
        return version;
    }

    @Exported
    public String getSource() {
        return source;
    }

    @Exported
    public String getHome() {
        return home;
    }
}
