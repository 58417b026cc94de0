package io.jenkins.plugins.gpuci.engine.toolchain.compiler;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The compilers that the agent has by itself. */
public record AgentCompilers(Host host) {
    private static final Duration DEADLINE = Duration.ofSeconds(10);

    /** The first whose default dialect CUDA's and HIP's headers can count on. */
    private static final int OLDEST_GCC = 7;

    /** Choosing a compiler and warning of it both ask, and a process is most of what an installed toolchain costs. */
    private static final Map<Asked, CachedVersion> RECENT = new ConcurrentHashMap<>();

    /** Short, because a wrapper such as ccache stays the same when the compiler behind it is upgraded. */
    private static final Duration REMEMBERED_FOR = Duration.ofSeconds(10);

    private record Asked(File program, long modified, long size) {}

    private record CachedVersion(Optional<Version> version, Instant expires) {}

    /** Under its number on {@code PATH}, as one of Red Hat's toolsets, or as the default. */
    public Optional<ChosenCompiler> find(HostCompiler wanted) throws InterruptedException {
        Optional<ChosenCompiler> numbered = beside(wanted);
        return numbered.isPresent() ? numbered : among(wanted, host.which(wanted.cxxProgram()).stream());
    }

    /** The newest GCC up to a release, of those that stand beside the default. */
    public Optional<ChosenCompiler> newestGccUpTo(int limit) throws InterruptedException {
        for (int major = limit; major >= OLDEST_GCC; major--) {
            Optional<ChosenCompiler> found = beside(new HostCompiler(Kind.GCC, major));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** Empty for a program that is missing, or is no compiler. */
    public Optional<Version> versionOf(String program) throws InterruptedException {
        File file = host.which(program).map(Path::toFile).orElse(new File(program));
        Asked asked = new Asked(file, file.lastModified(), file.length());
        RECENT.values().removeIf(old -> old.expires().isBefore(Instant.now()));
        CachedVersion answer = RECENT.get(asked);
        if (answer == null) {
            // Many builds of GCC give only their major version for the second, and Clang ignores the first.
            String printed = output(program, "-dumpfullversion", "-dumpversion");
            answer = new CachedVersion(Version.leading(printed), Instant.now().plus(REMEMBERED_FOR));
            RECENT.put(asked, answer);
        }
        return answer.version();
    }

    /** What a compiler prints, or nothing if it fails. */
    public String output(String program, String... arguments) throws InterruptedException {
        String file = host.which(program).map(Path::toString).orElse(program);
        try {
            Command.Completed result = new Command(file, List.of(arguments), host.environment(), DEADLINE).run();
            return result.succeeded() ? result.output() : "";
        } catch (IOException missing) {
            return "";
        }
    }

    private Optional<ChosenCompiler> beside(HostCompiler wanted) throws InterruptedException {
        Path toolset = host.path("/opt/rh/gcc-toolset-" + wanted.major() + "/root/usr/bin/" + wanted.cxxProgram());
        return among(
                wanted,
                Stream.concat(
                        host.which(wanted.numbered(wanted.cxxProgram())).stream(),
                        Stream.of(toolset).filter(Files::isExecutable)));
    }

    private Optional<ChosenCompiler> among(HostCompiler wanted, Stream<Path> candidates) throws InterruptedException {
        for (Path cxx : candidates.map(Path::toAbsolutePath).toList()) {
            Path cc = cxx.resolveSibling(Folders.name(cxx).replace(wanted.cxxProgram(), wanted.cProgram()));
            // One that an enclosing step put on PATH is the store's.
            if (Files.isExecutable(cc) && !Receipt.isIn(cxx.resolveSibling(".."))) {
                Optional<Version> version = versionOf(cxx.toString()).filter(found -> found.part(0) == wanted.major());
                if (version.isPresent()) {
                    return Optional.of(new ChosenCompiler(
                            wanted,
                            version.get().toString(),
                            Source.SYSTEM,
                            cc.toString(),
                            cxx.toString(),
                            List.of(),
                            null));
                }
            }
        }
        return Optional.empty();
    }
}
