package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NVIDIA's archive of one release of a library, for one major release of CUDA. */
record LibraryArchive(CudaLibrary library, Version release, Archive archive, int cudaMajor) {
    private static final Pattern BY_CUDA = Pattern.compile("(lib|bin)/(\\d[\\d.]*)/(.+)");

    /** Where a file of the archive belongs among the toolkit's own. */
    Optional<String> place(String path) {
        return Tree.PathMapping.WITHOUT_TOP_FOLDER
                .place(path)
                .flatMap(this::forThisCuda)
                .map(LibraryArchive::asOnWindows);
    }

    /** An archive that serves several has {@code lib/11}, {@code lib/11.0} and {@code lib/12}. */
    private Optional<String> forThisCuda(String path) {
        Matcher parts = BY_CUDA.matcher(path);
        return parts.matches()
                ? Optional.of(parts.group(1) + "/" + parts.group(3))
                        .filter(kept -> parts.group(2).equals(Integer.toString(cudaMajor)))
                : Optional.of(path);
    }

    /** Each product has its own idea of where these go. */
    private static String asOnWindows(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return name.endsWith(".dll") ? "bin/" + name : name.endsWith(".lib") ? "lib/x64/" + name : path;
    }
}
