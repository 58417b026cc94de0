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

/** ROCm from AMD, which has published it in four ways. */
final class AmdReleases implements InstallPlan.Provider {
    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (context.platform().isArm()) {
            throw new Unavailable("AMD publishes ROCm for x86-64 only");
        }
        Version wanted = request.wanted();
        CoreRepositories core = new CoreRepositories(context);
        Unavailable unsuitable = null;
        for (Version release : wanted.isExact() ? List.of(wanted) : bestFirst(request, core, context)) {
            try {
                InstallPlan plan = plan(release, request, core, context);
                if (unsuitable != null) {
                    context.progress().log("Taking ROCm " + release + ", because " + unsuitable.getMessage());
                }
                warnOfMissingKernels(release, request, context);
                return plan;
            } catch (Unsuitable e) {
                unsuitable = Objects.requireNonNullElse(unsuitable, e);
            }
        }
        throw ReleaseListing.withAlternatives(
                Objects.requireNonNull(unsuitable), wanted, () -> listed(Version.LATEST, core, context));
    }

    /** A release that is not published for the cards may still compile for them, and so comes last. */
    private static List<Version> bestFirst(ToolchainRequest request, CoreRepositories core, SourceContext context)
            throws IOException, InterruptedException {
        Version wanted = request.wanted();
        Set<Version> releases = listed(wanted, core, context);
        if (releases.stream().noneMatch(wanted::includes)) {
            // So that the error lists those of every server.
            releases = listed(Version.LATEST, core, context);
        }
        boolean withKernels = ComponentGroup.haveKernels(request.components());
        return ReleaseListing.matching(
                        wanted, releases, context.mirror(Kind.ROCM).orElse("AMD"))
                .stream()
                .sorted(Comparator.comparing((Version release) ->
                                !unserved(release, request, withKernels).isEmpty())
                        .thenComparing(
                                release -> !unserved(release, request, false).isEmpty()))
                .toList();
    }

    private static void warnOfMissingKernels(Version release, ToolchainRequest request, SourceContext context) {
        List<AmdTarget> unserved = unserved(release, request, true);
        if (ComponentGroup.haveKernels(request.components()) && !unserved.isEmpty()) {
            context.progress()
                    .log("WARNING: The libraries of ROCm " + release + " may have no kernels for " + unserved
                            + ", and so fail on such a card. Those of 6.3 have them.");
        }
    }

    private static InstallPlan plan(
            Version release, ToolchainRequest request, CoreRepositories core, SourceContext context)
            throws IOException, InterruptedException {
        requireArchitectures(release, request);
        if (release.compareTo(AmdTarballs.FIRST) >= 0) {
            Optional<InstallPlan> packages = core.plan(release, request);
            return packages.isPresent() ? packages.get() : new AmdTarballs(context).plan(release, request);
        }
        return context.platform().os() == Os.WINDOWS
                ? new HipSdkInstaller(context).plan(release)
                : new AmdApt(context).plan(release, request);
    }

    /** The request's architectures for which AMD is not known to publish a release. */
    private static List<AmdTarget> unserved(Version release, ToolchainRequest request, boolean withKernels) {
        return request.architectures().stream()
                .flatMap(name -> AmdTarget.parse(name).stream())
                .filter(target -> !target.processors().isEmpty()
                        && target.processors().stream()
                                .noneMatch(
                                        card -> RocmReleases.isPublishedFor(release.minorRelease(), card, withKernels)))
                .toList();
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
            throw releases.isEmpty()
                    ? failure
                    : new Unavailable("it was seen to have only " + releases + ", and " + failure.getMessage());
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
