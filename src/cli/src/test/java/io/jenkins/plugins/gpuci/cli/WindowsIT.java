package io.jenkins.plugins.gpuci.cli;

import static io.jenkins.plugins.gpuci.fixtures.WindowsMachine.CARD;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.WindowsMachine;
import io.jenkins.plugins.gpuci.fixtures.WindowsMachine.Completed;
import io.jenkins.plugins.gpuci.fixtures.WindowsMachine.Running;
import io.jenkins.plugins.gpuci.fixtures.WindowsPipelines;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The released archive on a Windows JVM, started through {@code gpu-ci.cmd} by lines of a batch file. */
@Tag("windows")
@Timeout(300)
class WindowsIT {
    private static final String WITHOUT_LAUNCHER = "\"%JAVA_HOME%\\bin\\java\" -jar gpu-ci\\gpu-ci.jar ";

    @AutoClose
    final LoopbackMirror mirror = new LoopbackMirror();

    WindowsMachine windows;
    String fromMirror;

    @BeforeEach
    void unpack(@TempDir Path scratch) throws Exception {
        windows = new WindowsMachine(scratch).withNvidiaCard();
        try (FileSystem zip = FileSystems.newFileSystem(Checkout.root().resolve("src/cli/target/gpu-ci-cli.zip"));
                Stream<Path> entries = Files.walk(zip.getPath("gpu-ci"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, windows.file(entry.toString()));
            }
        }
        NvidiaLayout nvidia = WindowsMachine.publishCuda(new NvidiaLayout(mirror), "12.1.0", "12.1.1");
        fromMirror = " --source vendor --mirror cuda=" + nvidia.url();
    }

    @AfterEach
    void endWhatLingers() throws Exception {
        windows.dismissAll();
    }

    private Completed gpuCi(String arguments) throws Exception {
        return windows.run("gpu-ci " + arguments);
    }

    private static String passed(Completed result) {
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }

    private Completed run(String jenkinsfile) throws Exception {
        windows.write("my project/Jenkinsfile", jenkinsfile);
        return gpuCi("run \"my project\"" + fromMirror);
    }

    private static String groovy(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    @Test
    void theLauncherPassesOnTheStatusAndFindsJava() throws Exception {
        assertThat(gpuCi("exec -- args --exit 7")).isEqualTo(new Completed(7, ""));
        assertThat(gpuCi("nonsense").status()).isEqualTo(2);
        assertThat(passed(windows.run("set \"PATH=%JAVA_HOME%\\bin;%PATH%\"\nset JAVA_HOME=\ngpu-ci --version")))
                .startsWith("gpu-ci ");

        Completed without = windows.run("set \"JAVA_HOME=C:\\No Java (x86)\"\ngpu-ci --version");
        assertThat(without.status()).isOne();
        assertThat(without.output()).contains("C:\\No Java (x86)\\bin\\java.exe", "install JDK 17");
    }

    @Test
    void inACheckoutTheLauncherBuildsWhatIsMissingOrStale() throws Exception {
        for (String file : List.of(
                ".mvn/a",
                "pom.xml",
                "src/engine/pom.xml",
                "src/engine/src/main/a",
                "src/cli/pom.xml",
                "src/cli/src/main/a")) {
            windows.write("gpu-ci/" + file, "");
        }
        Path target = Files.createDirectory(windows.file("gpu-ci/src/cli/target"));
        FileUtils.copyDirectory(
                windows.file("gpu-ci/lib").toFile(), target.resolve("lib").toFile());
        windows.write("bin/mvn.cmd", "@copy gpu-ci.jar src\\cli\\target\\gpu-ci.jar >nul\r\n");
        assertThat(passed(gpuCi("--version"))).contains("building the command");

        Instant now = Instant.now();
        Files.setLastModifiedTime(target.resolve("gpu-ci.jar"), FileTime.from(now));
        // Under Wine, PowerShell does nothing unless a Windows program has given it a console.
        String withConsole = WITHOUT_LAUNCHER + "exec -- gpu-ci --version";
        assertThat(passed(windows.run(withConsole))).doesNotContain("building the command");

        Files.setLastModifiedTime(windows.file("gpu-ci/src/engine/src/main/a"), FileTime.from(now.plusSeconds(60)));
        windows.write("bin/mvn.cmd", "@exit /b 1\r\n");
        Completed broken = windows.run(withConsole);
        assertThat(broken.output()).contains("the build failed");
        assertThat(broken.status()).isOne();
    }

    @Test
    void itProbesBothVendors() throws Exception {
        windows.withAmdCard();
        assertThat(passed(gpuCi("probe"))).contains("Tesla T4", "sm_75", "AMD Radeon RX 6800", "gfx1030", "os-windows");
    }

    @Test
    void aLeaseShowsItsCardAndKeepsOthersWaiting() throws Exception {
        Running holder = windows.start("gpu-ci exec --gpus 1 -- args " + windows.linger("holder"));
        windows.pid("holder");
        Running waiter = windows.start("gpu-ci exec --gpus 1 -- cmd /c set CUDA_VISIBLE_DEVICES");
        waiter.awaitOutput("aiting");
        assertThat(passed(gpuCi("status"))).contains("leased");
        assertThat(waiter.output()).doesNotContain("CUDA_VISIBLE_DEVICES");

        windows.dismiss("holder");
        passed(holder.finish());
        assertThat(passed(waiter.finish())).contains("CUDA_VISIBLE_DEVICES=" + CARD);
    }

    @Test
    void argumentsArriveWhole() throws Exception {
        assertThat(passed(
                        gpuCi("exec -- args \"q\\\"q\\\"\" \"\" \"a \\\"b c\\\" d\" \"a b\\\\\" \"\\\"x\\\"\" a=b,c")))
                .isEqualTo("[q\"q\"][][a \"b c\" d][a b\\][\"x\"][a=b,c]\n");
    }

    @Test
    void programsAreFoundByPathextAndABatchFileGetsText() throws Exception {
        windows.write("bin/hello.cmd", "@args hello %*\r\n@exit /b 3\r\n");
        windows.write("bin/hello", "#!/bin/sh\n");
        assertThat(gpuCi("exec -- hello \"a&b\" \"\" \"c d\"")).isEqualTo(new Completed(3, "[hello][a&b][][c d]\n"));
        assertThat(gpuCi("exec -- hello.cmd").output()).isEqualTo("[hello]\n");
        assertThat(gpuCi("exec -- bin\\hello").output()).isEqualTo("[hello]\n");
        assertThat(gpuCi("exec -- ARGS.EXE a").output()).isEqualTo("[a]\n");
    }

    @Test
    void pruneLeavesWhatRunsAndEveryMarkOnWhatStays() throws Exception {
        passed(gpuCi("install cuda@12.1.0" + fromMirror));
        Running compiler = windows.start("gpu-ci exec cuda@12.1.1" + fromMirror + " -- nvcc " + windows.linger("nvcc"));
        windows.pid("nvcc");

        // Unlike Wine, NTFS may let go of one of several links to a running program.
        assertThat(passed(gpuCi("prune --all")))
                .containsPattern("Removed CUDA 12.1.0|Left .*cuda-12.1.0")
                .contains("in use: 1.");
        assertThat(passed(gpuCi("install cuda@12.1.0" + fromMirror))).doesNotContain("Exception", "lost files");
        String pruned = passed(gpuCi("prune --all"));
        try (Stream<Path> left = Files.walk(windows.file("home/work"))) {
            left.filter(Files::isRegularFile)
                    .forEach(file -> assertThat(pruned).contains("Left " + WindowsMachine.spelt(file)));
        }
        windows.dismiss("nvcc");
        passed(compiler.finish());
        Path kept = Folders.list(windows.file("home/toolchains")).get(0);
        assertThat(List.of("bin/nvcc.exe", "LICENSE"))
                .allMatch(name -> Files.exists(kept.resolve(name)) && !Files.isWritable(kept.resolve(name)));

        assertThat(passed(gpuCi("prune --all"))).contains("Toolchains kept: 0").doesNotContain("Left");
        assertThat(windows.file("home/work")).isEmptyDirectory();
    }

    @Test
    void powerShellReadsTheVariablesAndTheLineToReproduce() throws Exception {
        mirror.paths().forEach(path -> mirror.put("a&b/" + path, mirror.get(path)));
        fromMirror = " --source vendor --mirror \"cuda=" + mirror.url("a&b/cuda/") + "\"";
        String line = passed(run("node { withCuda('12.1') {} }")).replaceFirst("(?s).*To reproduce: ([^\n]*).*", "$1");
        assertThat(line).endsWith(" -- powershell");

        String script = "$env:GPU_CI_HOME += ' 2'; " + line + " -NoProfile -Command nvcc again; "
                + "gpu-ci env cuda@12.1.1 --shell powershell --source vendor --mirror cuda=" + mirror.url("cuda/")
                + " | Invoke-Expression; nvcc here";
        assertThat(passed(run("node { powershell " + groovy(script) + " }")))
                .contains("Installing CUDA 12.1.1", "[again]", "[here]");
    }

    @Test
    void scriptsEndAndPrintAsOnJenkins() throws Exception {
        assertThat(passed(run(WindowsPipelines.SCRIPTS))).contains("nosuchprogram");
    }

    @Test
    void aProcessThatAStepLeavesFailsNeitherThatRunNorTheNext() throws Exception {
        passed(run("node { bat " + groovy("start /b args " + windows.linger("daemon")) + " }"));
        assertThat(windows.lives("daemon")).isTrue();
        passed(run("node { bat 'echo again' }"));
    }

    @Test
    void aStrayContinueHidesNoFailure() throws Exception {
        String script = "1, 2 | ForEach-Object { args --exit 4; continue }";
        assertThat(run("node { powershell script: '" + script + "', returnStdout: true }")
                        .output())
                .contains("exit code 4", "Result: FAILURE");
    }

    @Test
    @EnabledOnOs(value = OS.WINDOWS, disabledReason = "Wine has no junctions")
    void emptyingAWorkspaceSparesWhatAJunctionInItPointsTo() throws Exception {
        Path precious = windows.write("precious/data.txt", "kept");
        passed(run("node { bat 'echo first' }"));
        passed(windows.run("mklink /j \"home\\runs\\my project\\workspace\\link\" precious"));
        passed(run("node { bat 'echo second' }"));
        assertThat(precious).hasContent("kept");
    }

    @Test
    void quotesAroundAFolderAreNoPartOfPathAndAnErrorElsewhere() throws Exception {
        windows.program("other folder/found.exe");
        assertThat(passed(windows.run("set PATH=\"%CD%\\other folder\";%PATH%\ngpu-ci exec -- found it")))
                .isEqualTo("[it]\n");
        assertThat(windows.run("set GPU_CI_HOME=\"C:\\my home\"\ngpu-ci list").output())
                .startsWith("gpu-ci: \"C:\\my home\" is no path")
                .hasLineCount(1);
        assertThat(run("node { dir('a:b') { bat 'cd' } }").output())
                .contains("cannot use that path", "Result: FAILURE");
    }

    @Test
    void aStepThatIsCutShortLeavesNoProcess() throws Exception {
        String step = "bat " + groovy("args " + windows.linger("slow"));
        assertThat(run("node { timeout(time: 10, unit: 'SECONDS') { " + step + " } }")
                        .output())
                .contains("Result: ABORTED");
        assertThat(windows.lives("slow")).isFalse();
    }

    @Test
    void aCellRunsItsHooksWithItsToolchainAndCard() throws Exception {
        assertThat(passed(run(WindowsPipelines.HOOKS))).contains("[built][75]", "[tested][" + CARD + "]");
    }

    @Test
    @EnabledOnOs(value = OS.WINDOWS, disabledReason = "Wine's cmd expands variables again in what it has expanded")
    void aBatchFileGetsPercentSigns() throws Exception {
        windows.write("bin/hello.cmd", "@args %*\r\n");
        assertThat(passed(windows.run(WITHOUT_LAUNCHER + "exec -- hello %%OS%%")))
                .isEqualTo("[%OS%]\n");
    }
}
