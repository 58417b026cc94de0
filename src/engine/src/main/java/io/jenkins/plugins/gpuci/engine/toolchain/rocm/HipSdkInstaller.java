package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** AMD's installer for Windows: the one toolchain that needs Administrator and stands outside the store. */
record HipSdkInstaller(SourceContext context) {
    static final String BASE = "https://download.amd.com/developer/eula/rocm-hub/";

    private static final Duration DEADLINE = Duration.ofHours(1);

    /** From the addresses that other projects pin. AMD publishes no index, so a release that is not here is refused. */
    private static final Map<Version, String> EDITIONS = Map.of(
            Version.of(5, 5, 1), "23.Q3",
            Version.of(5, 7, 1), "23.Q4",
            Version.of(6, 1, 2), "24.Q3",
            Version.of(6, 2, 4), "24.Q4",
            Version.of(6, 4, 2), "25.Q3",
            Version.of(7, 1, 1), "26.Q1",
            Version.of(7, 2, 0), "26.Q3");

    static Set<Version> releases() {
        return EDITIONS.keySet();
    }

    /** 5.7.1 for the folder 5.7. */
    static Version inFull(Version installed) {
        return releases().stream().filter(installed::includes).findFirst().orElse(installed);
    }

    InstallPlan plan(Version release) throws Unavailable {
        if (!EDITIONS.containsKey(release)) {
            throw new Unavailable("there is no HIP SDK " + release + " for Windows, only "
                    + new TreeSet<>(releases()).stream().map(Version::toString).collect(Collectors.joining(", ")));
        }
        String programFiles = context.host().variable("ProgramFiles").orElse("C:\\Program Files");
        Path home = Path.of(programFiles, "AMD", "ROCm", release.first(2).toString());
        if (!context.settings().hipInstallerAllowed() && !RocmFamily.hasCompiler(home)) {
            throw new Unavailable("HIP SDK " + release + " comes as an installer that needs Administrator,"
                    + " which is off until an administrator allows it");
        }
        String file = "AMD-Software-PRO-Edition-" + EDITIONS.get(release) + "-" + windows(release) + "-For-HIP.exe";
        Archive installer = Archive.at(context.mirror(Kind.ROCM).orElse(BASE) + file, null, null);
        return new InstallPlan(release, List.of(), List.of(installer), this::install, Optional.of(home));
    }

    private static String windows(Version release) {
        if (release.isAtLeast(7)) {
            return "Win11";
        }
        return System.getProperty("os.name").contains("Server") ? "WinSvr2022" : "Win10-Win11";
    }

    /** Its exit codes are not documented, so the result is judged by what it left. */
    private void install(InstallPlan.Site site) throws IOException, InterruptedException {
        if (RocmFamily.hasCompiler(site.home())) {
            return;
        }
        Path installer = site.cache().fetch(site.archives().get(0));
        Folders.makeReadOnly(installer, true);
        Path log = site.staging().newPlace();
        context.progress().log("Running " + Folders.name(installer) + ", which takes several minutes");
        Command command = new Command(
                List.of(installer.toString(), "-install", "-log", log.toString()),
                context.host().environment(),
                DEADLINE);
        String outcome;
        try {
            outcome = "exit status "
                    + site.staging()
                            .exclusively("hip-sdk", context.progress(), command::run)
                            .status();
        } catch (IOException e) {
            outcome = e.getMessage();
        }
        if (!RocmFamily.hasCompiler(site.home())) {
            PreinstalledFinder.search(log, "(?s)(.*)")
                    .ifPresent(text -> text.lines().forEach(context.progress()::log));
            throw new GpuCiException("The HIP SDK installer left no hipcc in " + site.home() + " (" + outcome
                    + "). Run the agent as Administrator, or install the SDK by hand.");
        }
    }
}
