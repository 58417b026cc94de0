package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Micromamba;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * NVIDIA's separate libraries as conda-forge packs them.
 *
 * @param packages the name of the one to ask for, for each library
 * @param specifications given {@code cuda-version} too, the solver takes the newest that is built for it
 */
record CondaLibraries(Map<CudaLibrary, String> packages, List<String> specifications) {
    private static final Pattern RUNTIME = Pattern.compile("lib/libstdc\\+\\+\\.so.*");

    static CondaLibraries of(ToolchainRequest request, Micromamba micromamba) throws IOException, InterruptedException {
        Map<CudaLibrary, String> packages = new EnumMap<>(CudaLibrary.class);
        List<String> specifications = new ArrayList<>();
        for (WantedLibrary wanted : WantedLibrary.in(request)) {
            String[] nameAndLimit = packageFor(wanted, micromamba).split("<");
            packages.put(wanted.library(), nameAndLimit[0]);
            specifications.add(nameAndLimit[0] + " "
                    + (wanted.version().equals(Version.LATEST) ? ">0" : wanted.version() + ".*")
                    + wanted.below().map(first -> ",<" + first).orElse("")
                    + (nameAndLimit.length > 1 ? ",<" + nameAndLimit[1] : ""));
        }
        return new CondaLibraries(packages, specifications);
    }

    private static String packageFor(WantedLibrary wanted, Micromamba micromamba)
            throws IOException, InterruptedException {
        List<String> candidates = wanted.library().condaPackages();
        for (String name : candidates.subList(0, candidates.size() - 1)) {
            if (micromamba.search(name).stream().anyMatch(build -> wanted.includes(build.release()))) {
                return name;
            }
        }
        return candidates.get(candidates.size() - 1);
    }

    /** Each library with the version that the solver gave it. */
    List<String> components(List<Micromamba.CondaPackage> solved, Version cuda) throws Unavailable {
        List<String> components = new ArrayList<>();
        for (Map.Entry<CudaLibrary, String> each : packages.entrySet()) {
            // Old builds do not say which CUDA they are for, so the solver finds them right for any.
            if (solved.stream()
                    .filter(build -> build.name().contains(each.getKey().id()))
                    .flatMap(build -> build.depends().stream())
                    .noneMatch(need -> need.startsWith("cuda-version"))) {
                throw new Unavailable("it has no such " + each.getKey().displayName() + " for CUDA " + cuda.first(2));
            }
            components.add(each.getKey().at(Micromamba.releaseOf(each.getValue(), solved)));
        }
        return components;
    }

    /** Some are not among the toolkit's files in {@code targets}, but among everything else in conda's own folders. */
    Optional<String> place(String path) {
        if (!packages.isEmpty() && RUNTIME.matcher(path).matches()) {
            return Optional.of(CxxRuntime.FOLDER + "/" + path);
        }
        return Optional.of(path).filter(file -> packages.keySet().stream()
                .anyMatch(library -> file.matches("(?i)(include|lib|lib/cmake)/(lib)?" + library.id() + ".*")));
    }
}
