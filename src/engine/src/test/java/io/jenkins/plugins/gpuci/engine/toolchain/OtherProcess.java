package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The engine in a JVM of its own, for what threads cannot show: locks, kills, heap limits and other users. */
public final class OtherProcess {
    private OtherProcess() {}

    public static List<String> command(
            String classPath, String action, Path store, String mirror, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                classPath,
                OtherProcess.class.getName(),
                action,
                store.toString(),
                mirror));
        command.addAll(List.of(arguments));
        return command;
    }

    public static List<String> command(String action, Path store, String mirror, String... arguments) {
        return command(System.getProperty("java.class.path"), action, store, mirror, arguments);
    }

    public static Process start(String action, Path store, String mirror, String... arguments) throws IOException {
        return new ProcessBuilder(command(action, store, mirror, arguments))
                .redirectErrorStream(true)
                .start();
    }

    /** Arguments: an action, the store, the mirror of every vendor, a request, and the action's own. */
    public static void main(String[] arguments) throws Exception {
        ToolchainSettings settings = ToolchainSettings.defaults()
                .withSources(Source.parseAll(List.of(System.getenv().getOrDefault("SOURCES", "vendor"))));
        for (MirrorKind kind : MirrorKind.all()) {
            settings = settings.withMirror(kind, Mirror.of(arguments[2]));
        }
        Toolchains toolchains = new Toolchains(Host.current(), Path.of(arguments[1]), settings, Progress.SILENT);
        try {
            act(arguments[0], toolchains, List.of(arguments).subList(3, arguments.length));
        } catch (GpuCiException e) {
            System.out.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void act(String action, Toolchains toolchains, List<String> arguments) throws Exception {
        ToolchainRequest request = request(arguments.get(0));
        switch (action) {
            case "install" ->
                System.out.println(toolchains.install(request, Hold.NONE).home());
            case "prune" -> {
                var result = toolchains.prune(Duration.ZERO, 0);
                System.out.println("removed " + result.removed().size() + ", foreign "
                        + result.foreign().size());
            }
            case "list" -> toolchains.list().forEach(each -> System.out.println(each.version() + " " + each.inUse()));
            case "race" -> race(toolchains, request, Integer.parseInt(arguments.get(1)));
            case "hold" -> {
                System.out.println(toolchains.install(request, Hold.UNTIL_EXIT).home());
                System.in.read();
            }
            case "churn" -> {
                toolchains.install(request, Hold.NONE);
                System.out.println("ready");
                while (System.in.available() == 0) {
                    toolchains.prune(Duration.ZERO, 0);
                    toolchains.install(request, Hold.NONE);
                }
            }
            default -> exec(toolchains, arguments);
        }
    }

    /** Reads {@code KIND@VERSION+COMPONENT/HOST_COMPILER}. */
    private static ToolchainRequest request(String text) throws GpuCiException {
        String[] halves = text.split("/");
        List<String> parts = List.of(halves[0].split("\\+"));
        return ToolchainRequest.parse(parts.get(0), parts.subList(1, parts.size()), List.of())
                .withHostCompiler(halves.length == 2 ? halves[1] : null);
    }

    /** Starts on a byte of input, and prints what each thread finds in the toolchain at the moment it gets it. */
    private static void race(Toolchains toolchains, ToolchainRequest request, int threads) throws Exception {
        System.out.println("ready");
        System.in.read();
        Callable<String> install = () -> {
            Path home = Path.of(toolchains.install(request, Hold.UNTIL_EXIT).home());
            return home + " " + Folders.size(home);
        };
        ExecutorService pool = Executors.newFixedThreadPool(threads, DaemonThreads.named("test"));
        for (Future<String> result : pool.invokeAll(Collections.nCopies(threads, install))) {
            System.out.println(result.get());
        }
    }

    /** Runs the last argument as a script, inside the toolchains before it. */
    private static void exec(Toolchains toolchains, List<String> arguments) throws Exception {
        ProcessBuilder script = new ProcessBuilder("sh", "-ec", arguments.get(arguments.size() - 1)).inheritIO();
        for (String wanted : arguments.subList(0, arguments.size() - 1)) {
            Toolchain toolchain = toolchains.install(request(wanted), Hold.UNTIL_EXIT);
            toolchain.announcement().stream().skip(1).forEach(System.out::println);
            script.environment().putAll(toolchain.environment().overrides(script.environment()));
        }
        System.exit(script.start().waitFor());
    }
}
