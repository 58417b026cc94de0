package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** NVIDIA's libraries that are released apart from the toolkit. A row here is all that one more of them needs. */
public enum CudaLibrary implements MirrorKind {
    CUDNN("cuDNN", "cudnn_version.h", "cudnn", List.of("cublas", "nvrtc"), 11, Version.of(9, 11)),
    NCCL("NCCL", "nccl.h", "nccl", List.of(), 12, null),
    CUTENSOR("cuTENSOR", "cutensor.h", "cutensor", List.of("cublas"), 11, Version.of(2, 3)),
    CUDSS("cuDSS", "cudss.h", "libcudss-dev", List.of("cublas"), 12, null),
    CUSPARSELT("cuSPARSELt", "cusparseLt.h", "cusparselt-dev|cusparselt<0.8", List.of("cusparse", "nvrtc"), 12, null);

    private final String displayName;
    private final String versionHeader;
    private final String condaPackages;
    private final List<String> needs;
    private final int oldestCudaOfUnsplitArchive;
    private final @CheckForNull Version firstToNeedTuring;

    CudaLibrary(
            String displayName,
            String versionHeader,
            String condaPackages,
            List<String> needs,
            int oldestCudaOfUnsplitArchive,
            @CheckForNull Version firstToNeedTuring) {
        this.displayName = displayName;
        this.versionHeader = versionHeader;
        this.condaPackages = condaPackages;
        this.needs = needs;
        this.oldestCudaOfUnsplitArchive = oldestCudaOfUnsplitArchive;
        this.firstToNeedTuring = firstToNeedTuring;
    }

    /** Reads {@code cusparselt}, and {@code libcusparse_lt} as NVIDIA's manifests have it. */
    public static Optional<CudaLibrary> named(String name) {
        String bare = name.replaceFirst("^lib", "").replaceAll("[-_]", "");
        return Stream.of(values()).filter(library -> library.id().equals(bare)).findFirst();
    }

    /** The libraries among the components of a request or a receipt, with their versions. */
    public static Map<CudaLibrary, Version> among(List<String> components) {
        Map<CudaLibrary, Version> libraries = new EnumMap<>(CudaLibrary.class);
        for (String component : components) {
            String[] parts = component.split("@", 2);
            named(parts[0])
                    .ifPresent(library -> libraries.put(
                            library, Version.leading(parts[parts.length - 1]).orElse(Version.LATEST)));
        }
        return libraries;
    }

    /** Its name in a list of components. */
    public String at(Version version) {
        return version.equals(Version.LATEST) ? id() : id() + "@" + version;
    }

    @Override
    public String displayName() {
        return displayName;
    }

    @Override
    public Kind toolchain() {
        return Kind.CUDA;
    }

    public String versionHeader() {
        return versionHeader;
    }

    /** The conda-forge package that has its headers, then any that had them in earlier releases, with their limit. */
    public List<String> condaPackages() {
        return List.of(condaPackages.split("\\|"));
    }

    /** The toolkit's components that it includes, links or loads. */
    public List<String> needs() {
        return needs;
    }

    /** Whether an archive that names no CUDA serves a major release. Every archive for CUDA 13 names it. */
    public boolean unsplitArchiveServes(int cudaMajor) {
        return cudaMajor >= oldestCudaOfUnsplitArchive && cudaMajor <= 12;
    }

    /** The release that dropped the cards before compute capability 7.5. */
    public Optional<Version> firstToNeedTuring() {
        return Optional.ofNullable(firstToNeedTuring);
    }
}
