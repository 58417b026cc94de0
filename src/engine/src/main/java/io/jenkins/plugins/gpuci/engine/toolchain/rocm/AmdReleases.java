package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.RocmReleases;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.FileNameSearch;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** ROCm from AMD, which has published it in four ways. */
final class AmdReleases implements InstallPlan.Provider {
    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (context.platform().isArm()) {
            throw new Unavailable("AMD publishes ROCm for x86-64 only");
        }
        Version wanted = request.wanted();
        String where = context.mirror(Kind.ROCM).orElse("AMD");
        Unavailable unsuitable = null;
        CoreRepositories core = new CoreRepositories(context);
        List<Version> releases = new ArrayList<>(
                wanted.isExact()
                        ? List.of(wanted)
                        : ReleaseListing.matching(wanted, listed(wanted, core, context), where));
        releases.sort(Comparator.comparing(release -> !isPublishedForTheCards(release, request)));
        for (Version release : releases) {
            try {
                return plan(release, request, core, context);
            } catch (Unsuitable e) {
                unsuitable = Objects.requireNonNullElse(unsuitable, e);
            }
        }
        throw ReleaseListing.withAlternatives(
                Objects.requireNonNull(unsuitable), wanted, () -> listed(wanted, core, context));
    }

    private static InstallPlan plan(
            Version release, ToolchainRequest request, CoreRepositories core, SourceContext context)
            throws IOException, InterruptedException {
        requireArchitectures(release, request);
        Optional<String> withoutKernels = withoutKernels(release, request);
        if (withoutKernels.isPresent()) {
            throw new Unsuitable("the libraries of ROCm " + release + " are not built for " + withoutKernels.get());
        }
        if (release.compareTo(AmdTarballs.FIRST) >= 0) {
            Optional<InstallPlan> packages = core.plan(release, request);
            return packages.isPresent() ? packages.get() : new AmdTarballs(context).plan(release, request);
        }
        return context.platform().os() == Os.WINDOWS
                ? new HipSdkInstaller(context).plan(release)
                : new AmdApt(context).plan(release, request);
    }

    /** A release that is not may still compile for them, and so comes last. */
    private static boolean isPublishedForTheCards(Version release, ToolchainRequest request) {
        return targets(request).allMatch(target -> target.processors().stream()
                .anyMatch(card -> RocmReleases.isPublishedFor(
                        release.minorRelease(), card, ComponentGroup.haveKernels(request.components()))));
    }

    /** An architecture for which a release is known to lack the kernels of the request's libraries. */
    static Optional<String> withoutKernels(Version release, ToolchainRequest request) {
        return targets(request)
                .filter(target -> ComponentGroup.haveKernels(request.components())
                        && target.processors().stream()
                                .allMatch(card -> RocmReleases.lacksKernelsFor(release.minorRelease(), card)))
                .map(AmdTarget::toString)
                .findFirst();
    }

    private static Stream<AmdTarget> targets(ToolchainRequest request) {
        return request.architectures().stream()
                .flatMap(name -> AmdTarget.parse(name).stream())
                .filter(target -> !target.processors().isEmpty());
    }

    /** Asks only the servers that could have the version. */
    private static Set<Version> listed(Version wanted, CoreRepositories core, SourceContext context)
            throws IOException, InterruptedException {
        boolean windows = context.platform().os() == Os.WINDOWS;
        Set<Version> releases = new TreeSet<>(windows ? HipSdkInstaller.releases() : Set.of());
        Set<String> folders = new LinkedHashSet<>();
        if (!windows && wanted.compareTo(AmdTarballs.FIRST) < 0) {
            folders.add(context.mirror(Kind.ROCM).orElse(AmdApt.BASE));
        }
        folders.addAll(new AmdTarballs(context).bases(wanted));
        Pattern release = Pattern.compile("(?:" + (windows ? "" : "[\"/>]|") + "therock-dist-"
                + context.platform().os().id() + "-[\\w-]+-)(\\d+\\.\\d+(?:\\.\\d+)?)(?:/[\"<]|\\.tar\\.gz)");
        List<Work<Set<Version>>> listings = new ArrayList<>();
        folders.forEach(folder -> listings.add(() -> ReleaseListing.listed(context, folder, release)));
        listings.add(() -> core.listed(wanted));
        Unavailable failure = null;
        for (Work<Set<Version>> listing : listings) {
            try {
                releases.addAll(listing.run());
            } catch (Unavailable e) {
                failure = Objects.requireNonNullElse(failure, e);
            }
        }
        if (failure != null && releases.stream().noneMatch(wanted::includes)) {
            throw failure;
        }
        return releases;
    }

    /** AMD's own servers never want a login, but a mirror's 403 can mean either. */
    static Unsuitable absent(String reason, FileNameSearch search, SourceContext context) {
        boolean mayWantLogin =
                search.wereForbidden() && context.mirror(Kind.ROCM).isPresent();
        return new Unsuitable(reason + (mayWantLogin ? ", or else the mirror's HTTP 403 asks for credentials" : ""));
    }

    /** A release exists, but not for this machine. A floating version goes on to an older one. */
    static final class Unsuitable extends Unavailable {
        private static final long serialVersionUID = 1L;

        Unsuitable(String reason) {
            super(reason);
        }
    }

    static void requireArchitectures(Version release, ToolchainRequest request) throws Unsuitable {
        if (!release.compilesFor(request.architectures())) {
            throw new Unsuitable("its ROCm " + release + " cannot compile for architecture "
                    + String.join(" and ", request.architectures()));
        }
    }
}
