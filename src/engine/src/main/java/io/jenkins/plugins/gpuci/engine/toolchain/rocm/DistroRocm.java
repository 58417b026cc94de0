package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StagingFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The ROCm that Debian and Ubuntu package, unpacked into the store and given AMD's layout. */
final class DistroRocm implements InstallPlan.Provider {
    private static final String COMPILER = "hipcc";
    private static final String RUNTIME = "libamdhip64-dev";

    /** These find one another by relative paths, so the tree needs its own even where the machine has them. */
    private static final Pattern OWN =
            Pattern.compile("(lib)?(llvm|clang|lld|hip|roc(?!ks)|rccl|miopen|hsa|amdhip|amd-comgr).*");

    /** Never put ahead of the machine's own C and C++ runtimes. */
    private static final Pattern NEVER = Pattern.compile("libc6.*|lib32.*|libx32.*");

    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (context.platform() != Platform.of(context.host())
                || context.platform().os() != Os.LINUX) {
            throw new Unavailable("it has packages for this machine's own Linux only");
        }
        List<String> roots = new ArrayList<>(List.of(COMPILER, RUNTIME));
        request.components().forEach(name -> roots.add("lib" + name.replaceFirst("^lib|-dev$", "") + "-dev"));

        Map<String, AptGet.Wanted> packages = new TreeMap<>();
        try (StagingFolder staging = StagingFolder.open(context.store())) {
            AptGet apt = new AptGet(context, staging);
            apt.update();
            apt.neededAnywhere(roots).stream()
                    .filter(each -> OWN.matcher(each.name()).matches())
                    .forEach(each -> packages.put(each.name(), each));
            Set<String> installed = PackageIndex.installedOn(context.host()).names();
            apt.neededHere(roots).stream()
                    .filter(each -> !installed.contains(each.name())
                            && !NEVER.matcher(each.name()).matches())
                    .forEach(each -> packages.put(each.name(), each));
        }
        Version release = Optional.ofNullable(packages.get(RUNTIME))
                .flatMap(runtime -> Version.leading(runtime.version().replaceFirst("^\\d+:", "")))
                .orElseThrow(() -> new Unavailable("apt-get offers no " + RUNTIME));
        ReleaseListing.matching(request.wanted(), List.of(release), "apt-get");
        AmdReleases.requireArchitectures(release, request);

        List<AptGet.Wanted> wanted = List.copyOf(packages.values());
        List<Archive> archives = wanted.stream().map(AptGet.Wanted::archive).toList();
        return new InstallPlan(release, request.components(), archives, site -> build(site, wanted, release, context));
    }

    private static void build(
            InstallPlan.Site site, List<AptGet.Wanted> packages, Version release, SourceContext context)
            throws IOException, InterruptedException {
        List<Archive> missing = site.cache().missing(site.archives());

        Transport files = new AptGet(context, site.staging())
                .download(packages.stream()
                        .filter(each -> missing.contains(each.archive()))
                        .toList());
        Tree tree = site.tree();
        for (Unpacked unpacked : site.cache().through(files).unpack(site.archives())) {
            tree.add(unpacked, path -> Tree.PathMapping.below("usr").place(path).or(() -> Optional.of(path)
                    .filter(each -> each.startsWith("lib/"))));
        }
        new DistroLayout(tree, context.platform().isArm() ? "aarch64-linux-gnu" : "x86_64-linux-gnu").arrange();
        tree.write(".info/version", release + "\n");
        RocmTree.complete(tree, context);
    }
}
