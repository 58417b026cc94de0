package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table of ROCm's components. From 7.14 one package, such as {@code amdrocm-blas}, holds what several did before.
 * The sources are TheRock's list of Linux packages and AMD's guide to the transition.
 *
 * @param name that package's, without {@code amdrocm-}
 * @param libraries those in it that can be told by a folder or program of their name
 * @param packages the other old names for it or a part of it. If there are no libraries, the first is for all of it.
 */
record ComponentGroup(String name, boolean hasKernels, List<String> libraries, List<String> packages) {
    /** What every release needs to compile. */
    static final ComponentGroup RUNTIME = plain(
            "runtime",
            "",
            "hip-runtime-amd hip rocm-hip-runtime hiprtc hipcc comgr hsa hsa-rocr hsakmt-roct rocm-core"
                    + " rocm-device-libs rocm-language-runtime");

    private static final List<ComponentGroup> ALL = List.of(
            RUNTIME,
            plain("llvm", "", "rocm-llvm openmp-extras openmp-extras-runtime rocm-openmp-sdk"),
            plain("base", "rocm-smi rocminfo", "half rocm-cmake rocm-utils rocprofiler-register"),
            plain("amdsmi", "amd-smi", ""),
            plain("opencl", "", "rocm-opencl rocm-opencl-icd-loader rocm-opencl-runtime rocm-opencl-sdk"),
            plain("profiler-base", "roctracer rocprofiler-sdk", "rocprofiler rocprofiler-sdk-roctx hsa-amd-aqlprofile"),
            plain("profiler", "", "rocprofiler-systems rocprofiler-compute omniperf omnitrace"),
            plain("debugger", "", "rocm-gdb rocgdb rocm-dbgapi rocm-debug-agent"),
            plain("developer-tools", "", "rocm-developer-tools rocm-dev"),
            plain("hipify", "hipify-clang", ""),
            plain("hipblas-common", "hipblas-common", ""),
            plain("ccl", "rocprim rocthrust hipcub rocwmma", "libhipcxx"),
            plain("decode", "rocdecode", ""),
            plain("jpeg", "rocjpeg", ""),
            plain("hipfile", "hipfile", ""),
            plain("threads", "", "hipthreads"),
            plain("rdc", "rdc", ""),
            plain("rocshmem", "rocshmem", ""),
            plain("rpp", "rpp", ""),
            withKernels("blas", "rocblas hipblas hipblaslt hipsparselt", ""),
            withKernels("fft", "rocfft hipfft", ""),
            withKernels("rand", "rocrand hiprand", ""),
            withKernels("solver", "rocsolver hipsolver", ""),
            withKernels("sparse", "rocsparse hipsparse", ""),
            withKernels("dnn", "miopen", "hipdnn"),
            withKernels("rccl", "rccl", ""),
            withKernels("ck", "", "composablekernel"),
            withKernels("hiptensor", "hiptensor", ""),
            withKernels("rocalution", "rocalution", ""),
            withKernels("core", "", "rocm-libs rocm-hip-libraries rocm-ml-libraries amdrocm"),
            withKernels("core-sdk", "", "rocm-hip-sdk rocm rocm-ml-sdk"));

    /** The group that a component is, or is in. */
    static Optional<ComponentGroup> of(String component) {
        String bare = bare(component);
        // A whole name comes first, since rocm-dev is not the headers of rocm.
        return Stream.concat(
                        ALL.stream().filter(group -> group.packages.contains(component)),
                        ALL.stream()
                                .filter(group -> group.isNamed(component)
                                        || group.libraries.contains(bare)
                                        || group.packages.contains(bare)))
                .findFirst();
    }

    static boolean haveKernels(List<String> components) {
        return components.stream().flatMap(name -> of(name).stream()).anyMatch(ComponentGroup::hasKernels);
    }

    /** {@code miopen} for {@code miopen-hip-dev}, and {@code blas} for {@code amdrocm-blas-dev7.14}. */
    static String bare(String component) {
        return component
                .replaceFirst("^amdrocm-(.+?)(-host)?(\\d+\\.\\d+)?$", "$1")
                .replaceFirst("-dev(el)?$", "")
                .replaceFirst("-(hip|lib)$", "");
    }

    /** Whether a component is the whole group, by its new name. */
    boolean isNamed(String component) {
        return name.equals(bare(component));
    }

    /** What stands for the whole group before 7.14, as far as a release has it. */
    List<String> oldNames() {
        return libraries.isEmpty() ? packages.subList(0, 1) : libraries;
    }

    private static ComponentGroup plain(String name, String libraries, String packages) {
        return new ComponentGroup(name, false, words(libraries), words(packages));
    }

    private static ComponentGroup withKernels(String name, String libraries, String packages) {
        return new ComponentGroup(name, true, words(libraries), words(packages));
    }

    private static List<String> words(String text) {
        return Stream.of(text.split(" ")).filter(word -> !word.isEmpty()).toList();
    }
}
