package io.jenkins.plugins.gpuci.engine.toolchain.compiler;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Micromamba;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** GCC or Clang from conda-forge. Only {@code g++-12} and the like get on {@code PATH}, as {@link Launchers}. */
final class CondaCompiler implements InstallPlan.Provider {
    static final String PREFIX = "conda/";

    /** Later ones declare functions that older releases of CUDA declare differently. */
    private static final String C_LIBRARY = "<2.41";

    /** Its C++ headers suit every CUDA from 12.0 and every Clang from 14. */
    private static final int GCC_FOR_CLANG = 12;

    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        HostCompiler compiler =
                new HostCompiler(request.kind(), request.wanted().part(0));
        boolean arm = context.platform().isArm();
        String subdirectory = arm ? "linux-aarch64" : "linux-64";
        String gcc = "gxx_impl_" + subdirectory;
        String main = compiler.kind() == Kind.GCC ? gcc : "clangxx";
        List<String> specifications =
                new ArrayList<>(List.of(main + "=" + compiler.major(), "sysroot_" + subdirectory + C_LIBRARY));
        if (compiler.kind() == Kind.CLANG) {
            specifications.add(gcc + "=" + Math.min(GCC_FOR_CLANG, compiler.major() - 2));
        }
        Micromamba micromamba = new Micromamba(context);
        List<Micromamba.CondaPackage> packages = micromamba.solve(specifications);
        return new InstallPlan(Micromamba.releaseOf(main, packages), List.of(), Micromamba.archives(packages), site -> {
            Path place = site.home().resolve(PREFIX);
            Unpacked prefix = micromamba.create(packages, place, site.staging());
            // Clang would read these, and they name a sysroot, unquoted.
            site.tree().add(prefix, path -> Optional.of(PREFIX + path).filter(kept -> !path.matches("bin/.*\\.cfg")));
            escapeSpaces(prefix, place.toString(), site.tree());
            new Launchers(compiler, arm ? "aarch64" : "x86_64", cxxHeaders(prefix)).addTo(site.tree());
        });
    }

    /** Conda has moved them between releases of GCC, and an older Clang does not know where to. */
    private static String cxxHeaders(Unpacked prefix) throws GpuCiException {
        return prefix.files().stream()
                .filter(file -> file.matches("[\\w./+-]+/c\\+\\+/([\\d.]+/)?iostream"))
                .map(file -> file.substring(0, file.lastIndexOf('/')))
                .findFirst()
                .orElseThrow(() -> new Unavailable("its compiler has no C++ headers"));
    }

    /** Conda writes its own folder into GCC's specs, where a space ends an argument. */
    private static void escapeSpaces(Unpacked prefix, String place, Tree tree) throws IOException {
        for (String file : prefix.files()) {
            if (file.matches("lib/gcc/.*specs")) {
                String specs = Files.readString(prefix.folder().resolve(file));
                tree.write(PREFIX + file, specs.replace(place, place.replace(" ", "\\ ")));
            }
        }
    }
}
