package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.apt.DebianPackage;
import io.jenkins.plugins.gpuci.engine.toolchain.apt.PackageIndex;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Indexes;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Context;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** ROCm from AMD's apt repository: the packages that its index calls for, unpacked with no dpkg. */
record AmdApt(Context context) {
    static final String BASE = "https://repo.radeon.com/rocm/apt/";

    /** The closure of {@code hipcc} alone lacks the device libraries. */
    private static final String COMPILER = "rocm-hip-runtime-dev";

    private static final List<Ubuntu> NEWEST_FIRST = List.of(
            new Ubuntu("noble", Version.of(2, 39)),
            new Ubuntu("jammy", Version.of(2, 35)),
            new Ubuntu("focal", Version.of(2, 31)),
            new Ubuntu("bionic", Version.of(2, 27)));

    private record Ubuntu(String codename, Version glibc) {}

    Plan plan(Version release, ToolchainRequest request) throws IOException, InterruptedException {
        String base =
                context.mirror(Kind.ROCM).orElse(BASE) + (release.part(2) == 0 ? release.first(2) : release) + "/";
        PackageIndex index = suitableIndex(base, release);

        List<DebianPackage> roots = new ArrayList<>(packagesOf(COMPILER, index, release));
        for (String component : request.components()) {
            roots.addAll(packagesOf(component, index, release));
        }
        PackageIndex.Closure closure = index.closure(roots);
        List<Archive> archives = new ArrayList<>();
        for (DebianPackage each : closure.packages()) {
            archives.add(each.archive(base));
        }
        return new Plan(release, request.components(), archives, site -> {
            site.overlay(Tree.Placement.below("opt/rocm(-[^/]+)?"));
            RocmTree.complete(site.tree(), context);
            new HostLibraries(context.host())
                    .missingPackages(closure.external())
                    .ifPresent(context.progress()::log);
        });
    }

    /** Of the Ubuntu releases that it is published for, the newest whose glibc this machine has. */
    private PackageIndex suitableIndex(String base, Version release) throws IOException, InterruptedException {
        Optional<Version> glibc = new HostLibraries(context.host()).glibc();
        Predicate<Ubuntu> runs =
                ubuntu -> glibc.map(own -> own.compareTo(ubuntu.glibc()) >= 0).orElse(true);
        List<Ubuntu> oldestFirst = NEWEST_FIRST.stream()
                .sorted(Comparator.comparing(Ubuntu::glibc))
                .toList();
        // Not knowing the machine's glibc, the oldest is the safest.
        for (Ubuntu ubuntu : glibc.isPresent() ? NEWEST_FIRST : oldestFirst) {
            Optional<PackageIndex> index = runs.test(ubuntu) ? index(base, ubuntu) : Optional.empty();
            if (index.isPresent()) {
                return index.get();
            }
        }
        for (Ubuntu ubuntu : oldestFirst) {
            if (!runs.test(ubuntu) && index(base, ubuntu).isPresent()) {
                throw new AmdReleases.Unsuitable("ROCm " + release + " needs glibc " + ubuntu.glibc()
                        + " and this machine has " + glibc.orElseThrow());
            }
        }
        throw new AmdReleases.Unsuitable("there is no ROCm " + release + " at " + base);
    }

    private Optional<PackageIndex> index(String base, Ubuntu ubuntu) throws IOException, InterruptedException {
        for (String file : List.of("Packages.gz", "Packages")) {
            String url = base + "dists/" + ubuntu.codename() + "/main/binary-amd64/" + file;
            Optional<String> text = context.indexes().readIfPresent(url);
            if (text.isPresent()) {
                PackageIndex index = PackageIndex.parse(text.get());
                if (index.names().isEmpty()) {
                    throw Indexes.notAnIndex(url, text.get());
                }
                return Optional.of(index);
            }
        }
        return Optional.empty();
    }

    /** A library's runtime and its headers. The packages named after the release need far fewer others. */
    private static List<DebianPackage> packagesOf(String component, PackageIndex index, Version release)
            throws Unavailable {
        String flavour = index.find(COMPILER + release).isPresent() ? release.toString() : "";
        // MIOpen is miopen-hip, and the SMI is rocm-smi-lib.
        for (String name : List.of(component, component + "-hip", component + "-lib")) {
            List<DebianPackage> packages = Stream.of(name, name + "-dev")
                    .filter(each -> index.names().contains(each + flavour))
                    .flatMap(each -> index.find(each + flavour).stream())
                    .toList();
            if (!packages.isEmpty()) {
                return packages;
            }
        }
        throw new Unavailable("ROCm " + release + " has no component '" + component
                + "'; name a library, such as hipblas, or one of AMD's packages");
    }
}
