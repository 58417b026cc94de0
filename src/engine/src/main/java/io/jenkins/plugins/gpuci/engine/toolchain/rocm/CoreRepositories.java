package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.FileNameSearch;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ROCm from 7.14 on Linux: AMD's apt repositories, each of which holds several releases. It reads an index once. */
final class CoreRepositories {
    /** AMD packs one build, made on glibc 2.28, for all of these. */
    private static final List<String> SYSTEMS = List.of("ubuntu2204", "ubuntu2404", "ubuntu2604");

    /** The release and its build, as in 7.14.0-3. A candidate or a nightly has a tilde. */
    private static final Pattern VERSION = Pattern.compile("(\\d{1,6}\\.\\d{1,6}\\.\\d{1,6})(?:-(\\d{1,18}))?");

    private final SourceContext context;
    private final Map<String, List<PackageBuild>> read = new HashMap<>();

    private record PackageBuild(Version release, long number, DebianPackage deb) {}

    CoreRepositories(SourceContext context) {
        this.context = context;
    }

    /** The releases beside a version, from the first index of each repository that could hold it. */
    Set<Version> listed(Version wanted) throws IOException, InterruptedException {
        Set<Version> releases = new TreeSet<>();
        for (String repository : repositories(wanted)) {
            for (String system : SYSTEMS) {
                if (releases.addAll(builds(repository + system + "/").stream()
                        .map(PackageBuild::release)
                        .toList())) {
                    break;
                }
            }
        }
        return releases;
    }

    /** Empty where no index has the release, as on a mirror that holds only tarballs. */
    Optional<InstallPlan> plan(Version release, ToolchainRequest request) throws IOException, InterruptedException {
        for (String repository : repositories(release)) {
            for (String system : SYSTEMS) {
                String base = repository + system + "/";
                // Of two builds of a package, the later takes the other's place.
                PackageIndex index = new PackageIndex(builds(base).stream()
                        .filter(build -> build.release().equals(release))
                        .sorted(Comparator.comparingLong(PackageBuild::number))
                        .map(PackageBuild::deb));
                if (!index.names().isEmpty()) {
                    return Optional.of(plan(base, index, CoreSelection.of(request, release)));
                }
            }
        }
        return Optional.empty();
    }

    private InstallPlan plan(String base, PackageIndex index, CoreSelection wanted) throws IOException {
        Optional<String> lack = wanted.lackIn(index.names().stream());
        if (lack.isPresent()) {
            throw new AmdReleases.Unsuitable(lack.get());
        }
        PackageIndex.Closure closure = wanted.closureIn(index);
        // A repository that is being filled, or a part of one, would give a toolchain with a hole in it.
        Optional<String> absent = closure.external().stream()
                .map(alternatives -> alternatives.get(0))
                .filter(name -> CorePackage.parse(name).isPresent())
                .findFirst();
        if (absent.isPresent()) {
            throw new AmdReleases.Unsuitable(
                    "the index of " + base + " lacks " + absent.get() + ", which ROCm " + wanted.release() + " needs");
        }
        return AmdApt.unpacking(
                closure,
                base,
                Tree.PathMapping.below("opt/rocm/core-[^/]+"),
                wanted.release(),
                wanted.components(),
                context);
    }

    private List<String> repositories(Version wanted) {
        return AmdFolder.REPOSITORIES.stream()
                .filter(folder -> context.platform().os() == Os.LINUX && folder.mayHold(wanted))
                .map(folder -> context.mirror(Kind.ROCM)
                        .map(mirror -> mirror + folder.name())
                        .orElse(folder.url()))
                .toList();
    }

    private List<PackageBuild> builds(String base) throws IOException, InterruptedException {
        if (!read.containsKey(base)) {
            List<PackageBuild> builds = new ArrayList<>();
            for (DebianPackage deb : AmdApt.packages(base, "stable", new FileNameSearch(context.indexes()))) {
                Matcher version = VERSION.matcher(deb.field("version"));
                if (version.matches() && CorePackage.parse(deb.name()).isPresent()) {
                    long number = version.group(2) == null ? 0 : Long.parseLong(version.group(2));
                    builds.add(
                            new PackageBuild(Version.leading(version.group(1)).orElseThrow(), number, deb));
                }
            }
            read.put(base, builds);
        }
        return read.get(base);
    }
}
