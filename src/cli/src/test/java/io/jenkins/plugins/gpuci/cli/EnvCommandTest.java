package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.fixtures.CondaForge;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The output is evaluated by real shells, as the manual says to. */
class EnvCommandTest {
    static final String AWKWARD = "it's \"a\" $HOME `x` $(y) \\ *;#%!{z}";

    final LoopbackMirror mirror = new LoopbackMirror();
    final String url = new NvidiaLayout(mirror).standIn("12.1.1").url();
    final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void isolate() {
        environment.putAll(Map.of(
                "GPU_CI_HOME",
                folder + "/" + AWKWARD,
                "GPU_CI_SYSROOT",
                folder.toString(),
                "HOME",
                folder.toString(),
                "PATH",
                "/usr/bin:/bin",
                "LANG",
                "C.UTF-8",
                "LIBRARY_PATH",
                "/two\nlines/caf\u00e9 \u2019\u201c\ud83d\ude00\\"));
    }

    @AfterEach
    void stop() {
        mirror.close();
    }

    String env(String... options) {
        List<String> words = new ArrayList<>(List.of("env", "cuda@12.1", "--component", "cublas", "--mirror", url));
        words.addAll(List.of(options));
        Cli cli = Cli.run(environment, words.toArray(String[]::new));
        assertThat(cli.status()).as(cli.err()).isZero();
        return cli.out();
    }

    void assertShellGetsEveryVariable(String syntax, String... shell) throws Exception {
        environment.put(
                "SCRIPT",
                Files.writeString(folder.resolve("script"), env("--shell", syntax))
                        .toString());
        var result = new Command(List.of(shell), environment, Duration.ofMinutes(1)).run();
        assertThat(result.status()).as(result.output()).isZero();

        var expected = new ObjectMapper().readTree(env("--json"));
        assertThat(expected.get("CUDA_PATH").asText()).contains(AWKWARD);
        assertThat(Path.of(expected.get("CUDA_PATH").asText(), "include/cublas.h"))
                .exists();
        assertThat(expected.get("LIBRARY_PATH").asText()).endsWith(environment.get("LIBRARY_PATH"));
        assertThat(expected.properties())
                .allSatisfy(variable -> assertThat(result.output().split("\0"))
                        .contains(variable.getKey() + "=" + variable.getValue().asText()));
    }

    @Test
    void sh() throws Exception {
        assertShellGetsEveryVariable("sh", "sh", "-ec", "eval \"$(cat \"$SCRIPT\")\"; env -0");
    }

    @Test
    @Tag("toolchains")
    void fish() throws Exception {
        assertShellGetsEveryVariable("fish", "fish", "--no-config", "-c", "cat $SCRIPT | source; env -0");
    }

    @Test
    @Tag("toolchains")
    void powerShell() throws Exception {
        Path bin = CondaForge.install("powershell");
        environment.put("DOTNET_ROOT", bin.resolveSibling("lib/dotnet").toString());
        environment.put("POWERSHELL_TELEMETRY_OPTOUT", "1");
        environment.put("POWERSHELL_UPDATECHECK", "Off");
        assertShellGetsEveryVariable(
                "powershell", bin + "/pwsh", "-NoProfile", "-Command", "cat $env:SCRIPT | Invoke-Expression; env -0");
    }
}
