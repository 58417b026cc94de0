package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds out what ROCm needs from this machine and does not get. */
record HostLibraries(Host host) {
    /** Left in a toolchain that lacked libraries when it was installed, so that only those are checked on each use. */
    private static final String MARKER = ".gpu-ci-lacks-libraries";

    private static final Duration DEADLINE = Duration.ofSeconds(30);
    private static final Pattern NOT_FOUND = Pattern.compile("(\\S+) => not found");
    private static final List<String> CHECKED = List.of(
            "llvm/bin/clang", "llvm/bin/lld", "lib/libamdhip64.so", "lib/libhsa-runtime64.so", "lib/libamd_comgr.so");

    Optional<Version> glibc() throws InterruptedException {
        return Version.leading(
                output("getconf", List.of("GNU_LIBC_VERSION"), Map.of()).replace("glibc", ""));
    }

    /** A line that names the requirements which dpkg, where there is one, has not met. */
    Optional<String> missingPackages(Set<List<String>> requirements) throws IOException {
        PackageIndex installed = PackageIndex.installedOn(host);
        Set<String> releases =
                installed.names().stream().map(HostLibraries::anyRelease).collect(Collectors.toSet());
        String missing = requirements.stream()
                .filter(alternatives -> alternatives.stream()
                        .noneMatch(name -> installed.find(name).isPresent() || releases.contains(anyRelease(name))))
                .map(alternatives -> alternatives.get(0))
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        return missing.isEmpty() || installed.names().isEmpty()
                ? Optional.empty()
                : Optional.of("AMD's packages expect these, which this machine lacks: " + missing
                        + ". Install them if the build fails.");
    }

    /** Any GCC's headers will do, and Ubuntu 24.04 renamed many libraries without changing them. */
    private static String anyRelease(String name) {
        return name.replaceFirst("-\\d+-dev$|t64$", "");
    }

    void markIfLacking(Tree tree) throws IOException, InterruptedException {
        if (!missingLibraries(tree.root()).isEmpty()) {
            tree.write(MARKER, "");
        }
    }

    List<String> warnings(Path home) throws InterruptedException {
        Set<String> missing = Files.exists(home.resolve(MARKER)) ? missingLibraries(home) : Set.of();
        return missing.isEmpty()
                ? List.of()
                : List.of("ROCm needs libraries that this machine lacks: " + String.join(", ", missing)
                        + ". Install the distribution's packages of them.");
    }

    private Set<String> missingLibraries(Path home) throws InterruptedException {
        List<String> files = CHECKED.stream()
                .map(home::resolve)
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        String path = home.resolve("lib")
                + host.variable("LD_LIBRARY_PATH").map(rest -> ":" + rest).orElse("");
        return NOT_FOUND
                .matcher(output("ldd", files, Map.of("LD_LIBRARY_PATH", path)))
                .results()
                .map(line -> line.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Empty where the program cannot be run: these questions only improve a choice or a message. */
    private String output(String name, List<String> arguments, Map<String, String> variables)
            throws InterruptedException {
        Optional<Path> program = host.which(name);
        try {
            return program.isEmpty()
                    ? ""
                    : new Command(program.get().toString(), arguments, variables, DEADLINE)
                            .run()
                            .output();
        } catch (IOException e) {
            return "";
        }
    }
}
