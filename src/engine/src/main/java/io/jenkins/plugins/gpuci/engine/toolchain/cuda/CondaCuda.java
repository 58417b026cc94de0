package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Micromamba;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** CUDA from conda-forge's repackaging of NVIDIA's files, put back into NVIDIA's layout. */
final class CondaCuda implements InstallPlan.Provider {
    /** Unlike {@code cuda-nvcc}, it brings no host compiler of its own. */
    private static final String COMPILER = "cuda-nvcc-impl";

    private static final int RELEASES_TRIED = 3;
    private static final Set<String> LIBRARIES = Set.of(
            "cublas",
            "cufft",
            "cufile",
            "curand",
            "cusolver",
            "cusparse",
            "npp",
            "nvfatbin",
            "nvjitlink",
            "nvjpeg",
            "nvptxcompiler");
    private static final Set<String> WITH_HEADERS_APART = Set.of("cupti", "nvml", "nvrtc", "nvtx", "opencl");
    private static final Tree.PathMapping TARGET = Tree.PathMapping.below("targets/[^/]+");

    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (context.platform() == Platform.LINUX_AARCH64) {
            throw new Unavailable("its CUDA for Arm is built for servers, not for Jetson");
        }
        Micromamba micromamba = new Micromamba(context);
        Map<Version, String> compilers = compilersByRelease(micromamba);
        List<Version> matching = ReleaseListing.matching(request.wanted(), compilers.keySet(), "the channel");
        CondaLibraries libraries = CondaLibraries.of(request, micromamba);
        Unavailable failure = null;

        for (Version release : worthTrying(CudaFamily.supporting(matching, request))) {
            try {
                List<String> specifications =
                        specifications(release, compilers.get(release), request, context.platform());
                specifications.addAll(libraries.specifications());
                return plan(
                        release, request, libraries, micromamba, micromamba.solve(specifications), context.platform());
            } catch (Unavailable e) {
                failure = Objects.requireNonNullElse(failure, e);
            }
        }
        throw Objects.requireNonNull(failure);
    }

    /** A new release's libraries reach conda-forge some time after its compiler, and old libraries never do. */
    private static List<Version> worthTrying(List<Version> newestFirst) {
        return Stream.concat(
                        newestFirst.stream().limit(RELEASES_TRIED),
                        ReleaseListing.newestOfEachMajor(newestFirst).stream())
                .distinct()
                .toList();
    }

    /** Only {@code cuda-compiler} tells that nvcc 12.1.105 is release 12.1.1. Without it a release has two parts. */
    private static Map<Version, String> compilersByRelease(Micromamba micromamba)
            throws IOException, InterruptedException {
        List<Micromamba.CondaPackage> releases = micromamba.search("cuda-compiler");
        List<Micromamba.CondaPackage> builds = new ArrayList<>(micromamba.search(COMPILER));
        builds.sort(Comparator.comparing(Micromamba.CondaPackage::release));
        Map<Version, String> compilers = new TreeMap<>();
        for (Micromamba.CondaPackage compiler : builds) {
            List<Version> named = releases.stream()
                    .filter(release -> release.depends().contains("cuda-nvcc " + compiler.version() + ".*"))
                    .map(Micromamba.CondaPackage::release)
                    .toList();
            (named.isEmpty() ? List.of(compiler.release().first(2)) : named)
                    .forEach(release -> compilers.put(release, compiler.version()));
        }
        return compilers;
    }

    private static List<String> specifications(
            Version release, String compiler, ToolchainRequest request, Platform platform) {
        List<String> specifications = new ArrayList<>(
                List.of("cuda-version=" + release.first(2), COMPILER + "==" + compiler, "cuda-cudart-dev"));
        if (platform.os() == Os.LINUX) {
            specifications.add("cuda-driver-dev");
        }
        for (String name : CudaComponents.named(request)) {
            if (LIBRARIES.contains(name)) {
                specifications.add("lib" + name + "-dev");
            } else if (!CudaComponents.WHERE_SEPARATE.contains(name)) {
                specifications.add(
                        "cuda-" + name.replace('_', '-') + (WITH_HEADERS_APART.contains(name) ? "-dev" : ""));
            }
        }
        // As from NVIDIA, a library comes with the headers of those it needs.
        CudaComponents.neededBy(CudaComponents.named(request)).stream()
                .filter(name -> name.startsWith("cu"))
                .forEach(name -> specifications.add("lib" + name + "-dev"));
        return specifications;
    }

    private static InstallPlan plan(
            Version release,
            ToolchainRequest request,
            CondaLibraries libraries,
            Micromamba micromamba,
            List<Micromamba.CondaPackage> packages,
            Platform platform)
            throws Unavailable {

        List<String> components = new ArrayList<>(CudaComponents.named(request));
        components.addAll(libraries.components(packages, release));
        return new InstallPlan(release, components, Micromamba.archives(packages), site -> {
            Unpacked prefix = micromamba.create(packages, site.home(), site.staging());
            if (platform.os() == Os.WINDOWS) {
                site.tree().add(prefix, Tree.PathMapping.below("Library"));
            } else {
                // The rest of conda's libraries must not get on the library path of a build's own tools.
                site.tree().add(prefix, path -> TARGET.place(path)
                        .or(() -> Optional.of(path).filter(CondaCuda::isTool))
                        .or(() -> libraries.place(path)));
                if (site.tree().has(CxxRuntime.FOLDER)) {
                    // GCC prefers a folder of LIBRARY_PATH to its own only under the name that the distribution uses.
                    site.tree().link(CxxRuntime.FOLDER + "/lib64", CxxRuntime.FOLDER + "/lib");
                }
                String target = platform == Platform.LINUX_SBSA ? "targets/sbsa-linux/" : "targets/x86_64-linux/";
                Stream.of("bin", "include", "lib", "nvvm")
                        .forEach(folder -> site.tree().link(target + folder, folder));
            }
            CudaFamily.complete(site.tree(), request, platform);
        });
    }

    private static boolean isTool(String path) {
        return path.matches("(bin|nvvm|compute-sanitizer|extras)(/.*)?");
    }
}
