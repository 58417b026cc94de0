package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.FileNameSearch;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** ROCm from AMD, which has published it in three ways. */
final class AmdReleases implements InstallPlan.Provider {
    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (context.platform().isArm()) {
            throw new Unavailable("AMD publishes ROCm for x86-64 only");
        }
        Version wanted = request.wanted();
        String where = context.mirror(Kind.ROCM).orElse("AMD");
        Unavailable unsuitable = null;
        for (Version release :
                wanted.isExact() ? List.of(wanted) : ReleaseListing.matching(wanted, listed(wanted, context), where)) {
            try {
                return plan(release, request, context);
            } catch (Unsuitable e) {
                unsuitable = Objects.requireNonNullElse(unsuitable, e);
            }
        }
        throw ReleaseListing.withAlternatives(
                Objects.requireNonNull(unsuitable), wanted, () -> listed(wanted, context));
    }

    private static InstallPlan plan(Version release, ToolchainRequest request, SourceContext context)
            throws IOException, InterruptedException {
        requireArchitectures(release, request);
        if (release.compareTo(AmdTarballs.FIRST) >= 0) {
            return new AmdTarballs(context).plan(release, request);
        }
        return context.platform().os() == Os.WINDOWS
                ? new HipSdkInstaller(context).plan(release)
                : new AmdApt(context).plan(release, request);
    }

    /** Asks only the servers that could have the version. */
    private static Set<Version> listed(Version wanted, SourceContext context) throws IOException, InterruptedException {
        boolean windows = context.platform().os() == Os.WINDOWS;
        Set<Version> releases = new TreeSet<>(windows ? HipSdkInstaller.releases() : Set.of());
        Set<String> folders = new LinkedHashSet<>();
        if (!windows && wanted.compareTo(AmdTarballs.FIRST) < 0) {
            folders.add(context.mirror(Kind.ROCM).orElse(AmdApt.BASE));
        }
        if (wanted.includes(AmdTarballs.FIRST) || wanted.compareTo(AmdTarballs.FIRST) >= 0) {
            folders.addAll(context.mirror(Kind.ROCM).map(List::of).orElse(AmdTarballs.bases()));
        }
        Pattern release = Pattern.compile("(?:" + (windows ? "" : "[\"/>]|") + "therock-dist-"
                + context.platform().os().id() + "-[\\w-]+-)(\\d+\\.\\d+(?:\\.\\d+)?)(?:/[\"<]|\\.tar\\.gz)");
        Unavailable failure = null;
        for (String folder : folders) {
            try {
                releases.addAll(ReleaseListing.listed(context, folder, release));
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
