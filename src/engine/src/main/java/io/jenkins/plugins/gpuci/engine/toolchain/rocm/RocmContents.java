package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether an installed ROCm has the components that a request names, with kernels for its cards. */
record RocmContents(Path home) {
    /** For one in the store. */
    boolean serve(ToolchainRequest request, Receipt receipt) {
        List<String> files = receipt.archives().stream().map(Archive::name).toList();
        if (files.stream().anyMatch(name -> CorePackage.parse(name).isPresent())) {
            return CoreSelection.of(request, receipt.release())
                    .lackIn(files.stream())
                    .isEmpty();
        }
        Optional<Archive> tarball =
                receipt.archives().stream().filter(AmdTarballs::isTarball).findFirst();
        if (tarball.isPresent()) {
            return AmdTarballs.covers(tarball.get(), request.architectures())
                    && request.components().stream().allMatch(this::tarballHas);
        }
        return request.components().stream()
                .allMatch(name -> receipt.components().contains(name) || has(name));
    }

    /** For an administrator's. One that keeps its kernels apart names them like {@code blas_lib_gfx942.kpack}. */
    List<String> lacking(ToolchainRequest request, Version release) {
        List<String> cards = CoreSelection.of(request, release).cards();
        List<String> packs =
                Folders.list(home.resolve(".kpack")).stream().map(Folders::name).toList();
        Stream<String> kernels = request.components().stream().flatMap(name -> cards.stream()
                .filter(card -> lacksKernels(packs, name, card))
                .map(card -> name + "'s kernels for " + card));
        return Stream.concat(request.components().stream().filter(name -> !has(name)), kernels)
                .toList();
    }

    /** Where no file is named after the component's group, any library's kernels have to stand for its own. */
    private static boolean lacksKernels(List<String> packs, String component, String card) {
        Optional<ComponentGroup> group = ComponentGroup.of(component).filter(ComponentGroup::hasKernels);
        if (group.isEmpty() || packs.isEmpty()) {
            return false;
        }
        List<String> own = packs.stream()
                .filter(file -> file.startsWith(group.get().name() + "_"))
                .toList();
        return (own.isEmpty() ? packs : own).stream().noneMatch(file -> file.contains(card));
    }

    /** A tarball is all that AMD has for its system, so only a library's own files can say otherwise. */
    private boolean tarballHas(String component) {
        return has(component)
                || ComponentGroup.of(component)
                        .filter(group -> !group.libraries().contains(ComponentGroup.bare(component)))
                        .isPresent();
    }

    private boolean has(String component) {
        return hasFilesOf(ComponentGroup.bare(component))
                || ComponentGroup.of(component)
                        .filter(group -> group.equals(ComponentGroup.RUNTIME)
                                || group.isNamed(component)
                                        && group.oldNames().stream().allMatch(this::hasFilesOf))
                        .isPresent();
    }

    private boolean hasFilesOf(String name) {
        return PreinstalledFinder.hasAny(
                home,
                "lib/cmake/" + name,
                "include/" + name.replace('-', '_'),
                "include/" + name + ".h",
                "bin/" + name);
    }
}
