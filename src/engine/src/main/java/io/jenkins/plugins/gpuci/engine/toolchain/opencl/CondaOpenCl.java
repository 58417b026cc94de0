package io.jenkins.plugins.gpuci.engine.toolchain.opencl;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Micromamba;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** OpenCL headers and a loader from conda-forge, and PoCL for machines with no driver. */
final class CondaOpenCl implements InstallPlan.Provider {
    private static final String HEADERS = "opencl-headers";
    private static final String POCL = "pocl";

    /** Conda's own tree stays below this, off the library path: it has a C++ runtime and a whole LLVM. */
    private static final String PREFIX = "conda/";

    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        if (!Set.of(POCL).containsAll(request.components())) {
            throw new Unavailable("its only OpenCL component is " + POCL);
        }
        Micromamba micromamba = new Micromamba(context);
        Map<Version, String> versions = new TreeMap<>();
        micromamba.search(HEADERS).forEach(headers -> versions.put(headers.release(), headers.version()));
        Version release = ReleaseListing.matching(request.wanted(), versions.keySet(), "the channel")
                .get(0);

        boolean windows = context.platform().os() == Os.WINDOWS;
        boolean pocl = request.components().contains(POCL);
        List<String> specifications = new ArrayList<>(
                List.of(HEADERS + "==" + versions.get(release), windows ? "khronos-opencl-icd-loader" : "ocl-icd"));
        if (pocl) {
            specifications.add("pocl-cpu");
        }
        List<Micromamba.CondaPackage> packages = micromamba.solve(specifications);
        return new InstallPlan(release, request.components(), Micromamba.archives(packages), site -> {
            Unpacked prefix = micromamba.create(packages, site.home().resolve(PREFIX), site.staging());
            if (windows) {
                site.tree().add(prefix, Tree.PathMapping.below("Library"));
            } else {
                arrange(prefix, site.tree(), pocl, context.host());
            }
        });
    }

    private static void arrange(Unpacked prefix, Tree tree, boolean pocl, Host host) throws IOException {
        tree.add(prefix, path -> Optional.of(PREFIX + path).filter(place -> pocl || !path.startsWith("etc/")));
        tree.link("include/CL", PREFIX + "include/CL");
        Stream.of("lib/libOpenCL.so", "lib/libOpenCL.so.1").forEach(loader -> tree.link(loader, PREFIX + loader));
        if (pocl) {
            tree.link(OpenClFamily.VENDORS, PREFIX + OpenClFamily.VENDORS);
        } else {
            // Conda's loader looks for drivers in its own tree, not in the machine's.
            tree.linkToHost(PREFIX + OpenClFamily.VENDORS, host.path("/" + OpenClFamily.VENDORS));
        }
    }
}
