package io.jenkins.plugins.gpuci.engine.cell;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What to do about the errors that come from a toolchain's being small, new or in the store. */
final class Remedies {
    /** Where one name begins another, the longer is first. */
    private static final String LIBRARY =
            "((?i:cublas|cufft|curand|cusolver|cusparselt|cusparse|nvjpeg|nvrtc|cudnn|nccl"
                    + "|cutensor|cudss|hipblaslt|hipcub|rocprim|miopen|rccl|(?:hip|roc)(?:blas|fft|rand|solver|sparse)))";

    private record Remedy(Pattern error, Function<MatchResult, String> advice) {
        Remedy(String error, Function<MatchResult, String> advice) {
            this(Pattern.compile(error), advice);
        }
    }

    private static final List<Remedy> ALL = List.of(
            new Remedy(
                    "(?:error: '?|include file: ')" + LIBRARY
                            + "[\\w./-]*'?(?:: No such file or directory| file not found)",
                    Remedies::addComponent),
            new Remedy("CUDA::" + LIBRARY + "\\w* but the target was not found", Remedies::addComponent),
            new Remedy("cannot find -l" + LIBRARY + "\\w*", Remedies::addComponent),
            new Remedy(
                    "Unsupported gpu architecture '\\w+'",
                    error ->
                            "Let the project keep the architectures that it is given, or ask for a CUDA that has this one."),
            new Remedy(
                    "The CMAKE_(?:CUDA|HIP)_COMPILER: .* is not a full path to an existing compiler tool",
                    error -> "Take that path out of the preset, toolchain file or CMakeLists.txt that names it."));

    private Remedies() {}

    /** The remedy replaces what follows the error, since CMake's own advice there leads elsewhere. */
    static String appendedTo(String diagnostic) {
        return ALL.stream()
                .flatMap(remedy -> remedy.error
                        .matcher(diagnostic)
                        .results()
                        .map(error -> diagnostic.substring(0, error.end()) + ". " + remedy.advice.apply(error)))
                .findFirst()
                .orElse(diagnostic);
    }

    private static String addComponent(MatchResult error) {
        return "Check that the toolchain's components include " + error.group(1).toLowerCase(Locale.ROOT) + ".";
    }
}
