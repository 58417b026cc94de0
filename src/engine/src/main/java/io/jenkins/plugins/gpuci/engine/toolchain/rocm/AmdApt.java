package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.FileNameSearch;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Indexes;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** ROCm up to 7.2 from AMD's apt repository: the packages that its index calls for, unpacked with no dpkg. */
record AmdApt(SourceContext context) {
    static final String BASE = "https://repo.radeon.com/rocm/apt/";

    private static final List<Dist> OLDEST_FIRST = List.of(
            new Dist("bionic", Version.of(2, 27)),
            new Dist("focal", Version.of(2, 31)),
            new Dist("jammy", Version.of(2, 35)),
            new Dist("noble", Version.of(2, 39)));

    /** Up to 5.2, one build served every Ubuntu. Later releases keep the name for a build that needs a newer glibc. */
    private static final Dist ANY_UBUNTU = new Dist("ubuntu", Version.of(2, 27));

    private record Dist(String name, Version glibc) {
        boolean runsOn(Optional<Version> own) {
            return own.map(version -> version.compareTo(glibc) >= 0).orElse(true);
        }
    }

    InstallPlan plan(Version release, ToolchainRequest request) throws IOException, InterruptedException {
        String base =
                context.mirror(Kind.ROCM).orElse(BASE) + (release.part(2) == 0 ? release.first(2) : release) + "/";
        PackageIndex.Closure closure =
                new AmdPackages(suitableIndex(base, release), release).neededFor(request.components());
        return unpacking(
                closure, base, Tree.PathMapping.below("opt/rocm(-[^/]+)?"), release, request.components(), context);
    }

    static InstallPlan unpacking(
            PackageIndex.Closure closure,
            String base,
            Tree.PathMapping placement,
            Version release,
            List<String> components,
            SourceContext context)
            throws Unavailable {
        List<Archive> archives = new ArrayList<>();
        for (DebianPackage each : closure.packages()) {
            archives.add(each.archive(base));
        }
        return new InstallPlan(release, components, archives, site -> {
            site.overlay(placement);
            RocmTree.addPostinstLinks(site.tree());
            RocmTree.complete(site.tree(), context);
            new HostLibraries(context.host())
                    .missingPackages(closure.external())
                    .ifPresent(context.progress()::log);
        });
    }

    private PackageIndex suitableIndex(String base, Version release) throws IOException, InterruptedException {
        Optional<Version> glibc = new HostLibraries(context.host()).glibc();
        FileNameSearch search = new FileNameSearch(context.indexes());
        for (Dist dist : bestFirst(glibc)) {
            List<DebianPackage> packages = packages(base, dist.name(), search);
            if (!packages.isEmpty() && dist.runsOn(glibc)) {
                return new PackageIndex(packages.stream());
            }
            if (!packages.isEmpty()) {
                throw new AmdReleases.Unsuitable("AMD's apt packages of ROCm " + release + " need glibc " + dist.glibc()
                        + " and this machine has " + glibc.orElseThrow() + ": ask for ROCm " + AmdTarballs.FIRST
                        + " or newer, which needs glibc " + AmdTarballs.GLIBC
                        + ", or install AMD's packages for this distribution, which the system source finds");
            }
        }
        throw AmdReleases.absent("there is no ROCm " + release + " at " + base, search, context);
    }

    /** The newest that runs here or, not knowing which do, the oldest. Then those that tell what the release needs. */
    private static List<Dist> bestFirst(Optional<Version> glibc) {
        List<Dist> order = new ArrayList<>(OLDEST_FIRST);
        if (glibc.isPresent()) {
            int running =
                    (int) order.stream().filter(dist -> dist.runsOn(glibc)).count();
            Collections.reverse(order.subList(0, running));
        }
        order.add(ANY_UBUNTU);
        return order;
    }

    /** None where the repository has no such suite. */
    static List<DebianPackage> packages(String base, String suite, FileNameSearch search)
            throws IOException, InterruptedException {
        for (String file : List.of("Packages.gz", "Packages")) {
            String url = base + "dists/" + suite + "/main/binary-amd64/" + file;
            Optional<String> text = search.text(url);
            if (text.isPresent()) {
                List<DebianPackage> packages = PackageIndex.stanzas(text.get()).toList();
                if (packages.isEmpty()) {
                    throw Indexes.notAnIndex(url, text.get());
                }
                return packages;
            }
        }
        return List.of();
    }
}
