package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses, from the index of one release, the packages with which some components can be compiled against. */
record AmdPackages(PackageIndex index, Version release) {
    /** The closure of {@code hipcc} alone lacks the device libraries. */
    private static final String COMPILER = "rocm-hip-runtime-dev";

    private static final String HEADERS = "-dev";

    /** hipRAND is inside rocRAND's packages before 6.0. Its own packages need those, and do not say so. */
    private static final Map<String, String> SPLIT_FROM = Map.of("hiprand", "rocrand");

    PackageIndex.Closure neededFor(List<String> components) throws Unavailable {
        List<DebianPackage> roots = new ArrayList<>(packagesOf(COMPILER));
        for (String component : components) {
            roots.addAll(packagesOf(component));
        }
        return index.closure(roots, this::companions);
    }

    static String noComponent(Version release, String component) {
        return "ROCm " + release + " has no component '" + component
                + "'; name a library, such as hipblas, or one of AMD's packages, and give its cards as architectures";
    }

    private List<DebianPackage> packagesOf(String component) throws Unavailable {
        List<DebianPackage> packages = named(component);
        if (packages.isEmpty()) {
            packages =
                    ComponentGroup.of(component)
                            .filter(group -> group.isNamed(component) || group.equals(ComponentGroup.RUNTIME))
                            .stream()
                            .flatMap(group -> group.oldNames().stream())
                            .flatMap(name -> named(name).stream())
                            .toList();
        }
        if (packages.isEmpty()) {
            throw new Unavailable(noComponent(release, component));
        }
        return packages;
    }

    /** A library's runtime and its headers. MIOpen is miopen-hip, and the SMI is rocm-smi-lib. */
    private List<DebianPackage> named(String component) {
        return Stream.concat(Stream.of(component, component + "-hip", component + "-lib"), parent(component).stream())
                .map(name -> Stream.of(name + flavour(), name + HEADERS + flavour())
                        .filter(index.names()::contains)
                        .flatMap(each -> index.find(each).stream())
                        .toList())
                .filter(packages -> !packages.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** A library's headers include those of the libraries below it, which AMD's packages only recommend. */
    private List<String> companions(DebianPackage chosen) {
        return Stream.concat(
                        chosen.recommends().stream().filter(name -> name.endsWith(HEADERS + flavour())),
                        parent(chosen.name().replace(flavour(), "")).map(name -> name + flavour()).stream())
                .toList();
    }

    /** The packages named after the release need far fewer others. */
    private String flavour() {
        return index.find(COMPILER + release).isPresent() ? release.toString() : "";
    }

    private static Optional<String> parent(String name) {
        return Optional.ofNullable(SPLIT_FROM.get(name.replaceFirst(HEADERS + "$", "")));
    }
}
