package io.jenkins.plugins.gpuci.engine.cell.cache;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.ccache.CcacheFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Begins a block's use of the caches. Their settings go into a folder of the block's own, which {@code ccache.sh} reads,
 * so that no variable holds a password, and a ccache that the project runs by its own path is left as it is.
 *
 * @param store the agent's
 * @param ccache what the store could give, or null if the block is not to cache compilers
 * @param forCell whether the block is a cell, whose hooks and tests use the caches too
 */
public record OpenCaches(String store, @CheckForNull Supply ccache, CacheAccess access, boolean forCell)
        implements Operation.OnAgent {
    public static final String STEP = "gpuCiCaches";

    /** Names the block's folder, which an enclosing block on another agent does not have here. */
    public static final String BLOCK = "GPU_CI_CACHE_BLOCK";

    /** Set for a build whose caches are to be mounted read-only. */
    public static final String READ_ONLY = "GPU_CI_CACHES_READ_ONLY";

    /** The oldest that has been tested as the launcher's store. */
    private static final Version OLDEST_SOUND = Version.of(4, 7);

    /** Has the home of gpu-ci's ccache, or else the reason why it could not be installed. */
    public record Supply(@CheckForNull String home, @CheckForNull String failure) implements Serializable {}

    /**
     * @param variables for the block
     * @param kernelVariables for those of its commands that run on the agent itself, unless they have their own
     * @param block the folder for {@link CloseCaches}, or null
     * @param lack why no compiler is cached, or null
     */
    public record Opened(
            Map<String, String> variables,
            Map<String, String> kernelVariables,
            @CheckForNull String block,
            @CheckForNull String lack) {}

    @Override
    public Opened perform(BuildSite site) throws IOException, InterruptedException {
        CacheFolder folder = CacheFolder.inStore(Path.of(store));
        boolean writable = folder.prepare();
        Map<String, String> variables = new TreeMap<>();
        Map<String, String> kernels = new TreeMap<>();
        if (writable) {
            variables.put(CacheFolder.VARIABLE, folder.path().toString());
            variables.put(READ_ONLY, access.fork() ? "true" : "");
            if (forCell && !access.fork()) {
                kernels.putAll(
                        folder.kernelVariables(name -> site.variable(name).isPresent()));
            }
        }
        if (site.host().os() == Os.WINDOWS) {
            return new Opened(variables, kernels, null, null);
        }
        // Even without ccache, since the rules of a build folder from another agent name it.
        CompilerLauncher launcher = CompilerLauncher.writeAt(site);
        Optional<String> program = ccache == null ? Optional.empty() : program(site, ccache);
        // Also if there is none, for a hook that names it.
        if (forCell && ccache != null) {
            variables.put(
                    "PATH",
                    launcher.folder() + site.variable("PATH").map(":"::concat).orElse(""));
        }
        if (program.isEmpty()) {
            variables.put(BLOCK, "");
            variables.put(CompilerLauncher.VARIABLE, "");
            return new Opened(variables, kernels, null, ccache == null ? null : lack(ccache));
        }
        Path block = Files.createTempDirectory(Folders.parent(launcher.folder()), "gpu-ci-cache-");
        Path objects = writable && !isConfigured(site, program.get()) ? folder.objects() : null;
        Files.writeString(block.resolve("key.sh"), Texts.resource(OpenCaches.class, "key.sh"));
        Files.writeString(block.resolve("settings"), settings(site, program.get(), objects));
        variables.put(BLOCK, block.toString());
        variables.put(CompilerLauncher.VARIABLE, launcher.path().toString());
        variables.put(Kind.CCACHE.homeVariable(), Objects.toString(ccache.home(), ""));
        return new Opened(variables, kernels, block.toString(), null);
    }

    /** Asked through the build's commands, since a container may not see the store. */
    private static Optional<String> program(BuildSite site, Supply supply) throws IOException, InterruptedException {
        Optional<String> stored =
                supply.home() == null ? Optional.empty() : ifSound(site, CcacheFamily.programIn(supply.home()));
        Optional<String> own = stored.isPresent() ? Optional.empty() : site.locate("ccache");
        return own.isPresent() ? ifSound(site, own.get()) : stored;
    }

    private static Optional<String> ifSound(BuildSite site, String path) throws IOException, InterruptedException {
        return Pattern.compile("(?m)^ccache version (\\S+)")
                .matcher(output(site, path, "--version"))
                .results()
                .flatMap(found -> Version.leading(found.group(1)).stream())
                .filter(version -> version.compareTo(OLDEST_SOUND) >= 0)
                .map(version -> path)
                .findFirst();
    }

    private static String lack(Supply supply) {
        return "Building without a compiler cache, as there is no ccache " + OLDEST_SOUND + " or newer here. "
                + Objects.requireNonNullElse(supply.failure(), "The one in " + supply.home() + " does not run.");
    }

    /** Whoever has given ccache a folder or a file of settings has chosen where it keeps its entries. */
    private static boolean isConfigured(BuildSite site, String program) throws IOException, InterruptedException {
        return output(site, program, "--show-config")
                .lines()
                .anyMatch(line -> line.startsWith("(/") || line.startsWith("(environment) cache_dir "));
    }

    /** Through a shell, so that a program that cannot start is no error. */
    private static String output(BuildSite site, String program, String option)
            throws IOException, InterruptedException {
        return site.commands().output(List.of("sh", "-c", Shell.SH.script(List.of(program, option))));
    }

    private String settings(BuildSite site, String program, @CheckForNull Path objects) {
        Optional<RemoteStorage> storage = Optional.ofNullable(access.storage())
                .or(() -> site.variable("CCACHE_REMOTE_STORAGE").map(RemoteStorage::new));
        return Stream.of(
                        Map.entry("ccache", program),
                        Map.entry("objects", Objects.toString(objects, "")),
                        Map.entry(
                                "storage",
                                storage.map(RemoteStorage::withTimeouts).orElse("")),
                        Map.entry("uploads", String.valueOf(access.writesStorage() && !access.fork())),
                        Map.entry("fork", String.valueOf(access.fork())))
                .map(setting -> setting.getKey() + "=" + Shell.SH.literal(setting.getValue()) + "\n")
                .collect(Collectors.joining());
    }
}
