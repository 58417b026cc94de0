package io.jenkins.plugins.gpuci.engine.toolchain.ccache;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Micromamba;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One release for the whole fleet, since two releases need not find each other's entries. */
public final class CcacheFamily implements ToolchainFamily {
    private static final Version RELEASE = Version.of(4, 13, 6);
    private static final String BASE = "https://github.com/ccache/ccache/releases/download/";
    private static final String PROGRAM = "bin/ccache";

    /** Of the static builds, which run on any Linux and in any container. */
    private static final Map<String, String> CHECKSUMS = Map.of(
            "x86_64", "09e0547a0c3b250a76675c33130366f1399f3580842fb360c052520d56214ead",
            "aarch64", "bff0e0c19165db8627c85c36b0885b3b180659eda67a028298d26565aad52f56");

    public static ToolchainRequest request() throws GpuCiException {
        return ToolchainRequest.of(Kind.CCACHE, RELEASE.toString());
    }

    public static String programIn(String home) {
        return home + "/" + PROGRAM;
    }

    @Override
    public Map<Source, InstallPlan.Provider> providers() {
        return Map.of(Source.VENDOR, CcacheFamily::fromVendor, Source.CONDA_FORGE, CcacheFamily::fromCondaForge);
    }

    /** Nobody asked for ccache, so a site that has put mirrors in its vendors' place calls no new address for it. */
    @Override
    public List<Source> sources(ToolchainSettings settings) {
        boolean vendor = settings.mirrors().isEmpty() || settings.mirrors().containsKey(Kind.CCACHE);
        return settings.sources().stream()
                .filter(source -> source == Source.VENDOR ? vendor : providers().containsKey(source))
                .toList();
    }

    @Override
    public String remedy() {
        return "Give the source vendor a mirror of ccache, or add conda-forge to the sources.";
    }

    private static InstallPlan fromVendor(ToolchainRequest request, SourceContext context) {
        String processor = context.platform().isArm() ? "aarch64" : "x86_64";
        String name = "ccache-" + RELEASE + "-linux-" + processor + "-musl-static.tar.gz";
        Archive archive = Archive.at(
                context.mirror(Kind.CCACHE).orElse(BASE) + "v" + RELEASE + "/" + name,
                null,
                context.settings().checksums().getOrDefault(name, CHECKSUMS.get(processor)));
        return new InstallPlan(
                RELEASE,
                List.of(),
                List.of(archive),
                site -> site.overlay(path -> Optional.of(PROGRAM).filter(program -> path.matches("[^/]+/ccache"))));
    }

    private static InstallPlan fromCondaForge(ToolchainRequest request, SourceContext context)
            throws IOException, InterruptedException {
        Micromamba micromamba = new Micromamba(context);
        List<Micromamba.CondaPackage> packages = micromamba.solve(List.of("ccache==" + RELEASE));
        return new InstallPlan(RELEASE, List.of(), Micromamba.archives(packages), site -> site.tree()
                .add(micromamba.create(packages, site.home(), site.staging()), Optional::of));
    }

    @Override
    public boolean serves(StoreEntry installed, ToolchainRequest request) {
        return true;
    }

    @Override
    public List<String> vendorAddresses() {
        return List.of(BASE);
    }

    /** Builds reach it through a launcher, and get none of its variables. */
    @Override
    public void describe(Path home, Version release, EnvironmentBuilder variables) {}
}
