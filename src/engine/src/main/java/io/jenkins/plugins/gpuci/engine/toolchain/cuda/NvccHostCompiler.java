package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.AgentCompilers;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which host compilers nvcc accepts, and how it is given one. */
record NvccHostCompiler(Toolchain cuda, Host host) implements HostCompilerRules {
    private static final String FLAGS = "NVCC_PREPEND_FLAGS";
    private static final List<String> MATH_FUNCTIONS = List.of("cospi", "rsqrt");

    @Override
    public Optional<Objection> toDefault() throws InterruptedException {
        Optional<Integer> newest = newest(Kind.GCC);
        if (newest.isEmpty() || buildHasChosen()) {
            return Optional.empty();
        }
        Optional<Version> version = new AgentCompilers(host).versionOf(program());
        Optional<String> reason =
                version.isEmpty() || (named().isEmpty() && host.which("g++").isEmpty())
                        ? Optional.of("this machine has no g++")
                        : refusal(version.get()).or(this::mathClash);
        return reason.map(text -> new Objection(text, newest.get()));
    }

    @Override
    public boolean refusesAgentsHeaders() {
        return mathClash().isPresent();
    }

    /** Only newer releases read {@code NVCC_CCBIN}, and only CMake reads {@code CUDAHOSTCXX}. */
    @Override
    public void direct(ChosenCompiler compiler, EnvironmentBuilder variables) {
        String others = host.variable(FLAGS).orElse("").replaceAll("(?:-ccbin|--compiler-bindir)[= ]\\S+", "");
        variables.set(FLAGS, ("-ccbin=" + compiler.cxxCommand() + " " + others.strip()).strip());
        variables.set("NVCC_CCBIN", compiler.cxxCommand());
        variables.set("CUDAHOSTCXX", compiler.cxxCommand());
    }

    /** Of the compiler that nvcc is going to run. */
    List<String> warnings() throws InterruptedException {
        List<String> warnings = new ArrayList<>();
        ChosenCompiler chosen = cuda.hostCompiler();
        Optional<Integer> newest = newest(kind());
        if (newest.isPresent()) {
            Optional<Version> version =
                    chosen == null ? new AgentCompilers(host).versionOf(program()) : Version.leading(chosen.version());
            version.flatMap(this::refusal)
                    .ifPresent(reason -> warnings.add(
                            reason + ": nvcc will refuse it. " + remedy(new HostCompiler(kind(), newest.get()))));
        }
        if (chosen == null
                || chosen.source() == Source.SYSTEM
                || chosen.compiler().kind() != Kind.GCC) {
            mathClash()
                    .ifPresent(clash -> warnings.add(clash
                            + ": every .cu file will fail on its exception specification. Add conda-forge to the sources,"
                            + " whose GCC brings older headers, or ask for a newer CUDA."));
        }
        return warnings;
    }

    private String remedy(HostCompiler newest) {
        return named().isPresent()
                ? "Name the host compiler " + newest + " or an older one, or ask for a newer CUDA."
                : "Install " + newest.numbered("g++")
                        + ", add conda-forge to the sources, set CUDAHOSTCXX, or ask for a newer CUDA.";
    }

    private Optional<String> refusal(Version version) {
        String family = kind().displayName();
        return newest(kind())
                .filter(newest -> version.part(0) > newest)
                .map(newest -> "CUDA " + cuda.version() + " supports " + family + " up to " + newest + ", and "
                        + program() + " is " + family + " " + version.part(0));
    }

    private boolean buildHasChosen() {
        if (named().isPresent()) {
            return !named().equals(host.variable(CHOSEN_CXX));
        }
        return Stream.of(FLAGS, "NVCC_APPEND_FLAGS", "CUDAFLAGS")
                .flatMap(name -> host.variable(name).stream())
                .anyMatch(flags -> flags.matches("(?s).*-(ccbin|compiler-bindir|allow-unsupported-compiler).*"));
    }

    private Optional<String> named() {
        return host.variable("CUDAHOSTCXX")
                .or(() -> host.variable("NVCC_CCBIN"))
                .filter(name -> !name.isBlank());
    }

    private String program() {
        return named().orElse("gcc");
    }

    private Kind kind() {
        return program().substring(program().lastIndexOf('/') + 1).contains("clang") ? Kind.CLANG : Kind.GCC;
    }

    private Optional<Integer> newest(Kind kind) {
        return kind == Kind.CLANG
                ? CudaAdvice.limit(cuda, "__clang_major__ >= +(\\d+)").map(first -> first - 1)
                : CudaAdvice.limit(cuda, "__GNUC__ > (\\d+)");
    }

    /**
     * glibc 2.41 added {@code cospi}, and 2.42 {@code rsqrt}, both {@code noexcept}. CUDA had long declared them without.
     * The two headers decide, not their versions: NVIDIA mended one function at a time, and administrators patch theirs.
     */
    private Optional<String> mathClash() {
        String glibc = SystemLibraries.headers(host)
                .map(folder -> text(folder.resolve("bits/mathcalls.h")))
                .collect(Collectors.joining());
        return MATH_FUNCTIONS.stream()
                .filter(function -> glibc.contains("(" + function + ","))
                .filter(function -> text(Path.of(cuda.home(), "include/crt/math_functions.h"))
                        .contains(" " + function + "(double x);"))
                .findFirst()
                .map(function ->
                        "CUDA " + cuda.version() + " declares " + function + " differently from this machine's glibc");
    }

    private static String text(Path header) {
        return String.join("\n", SystemFiles.lines(header));
    }
}
