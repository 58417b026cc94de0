package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Log;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.host.process.Leftovers;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a script as Jenkins does: from a file, with output through a file that a daemon may safely keep open. */
record ShellProcess(
        String shell, String script, Charset encoding, Path directory, Map<String, String> environment, Log log) {
    private static final int POLL_MILLIS = 50;
    private static final int KILLED_BY_CTRL_C = 130;

    /** Only after {@code call} does cmd end with the status of the script's last failure. */
    private static final String START_BATCH = "@call \"%~dp0script.bat\"\r\n@exit /b %ERRORLEVEL%\r\n";

    /** Outside a {@code try}, PowerShell goes on after an unknown command or a wrong parameter, and may end with 0. */
    private static final String START_POWERSHELL =
            """
            [Console]::OutputEncoding = New-Object Text.UTF8Encoding $false
            $thrown = 0
            try { & (Join-Path $PSScriptRoot script.ps1) %s }
            catch { $thrown = 1; $_ | Out-String -Width 192 | Write-Host }
            finally { exit $(if ($LASTEXITCODE) { $LASTEXITCODE } else { $thrown }) }
            """;

    /** A script's warnings and what it writes to the host are no part of its output. */
    private static final String CAPTURE =
            "| Out-File -Encoding utf8 -Width 192 -LiteralPath (Join-Path $PSScriptRoot output)";

    record Exit(int status, String output) {}

    /** @param runFolder keeps a file that Windows will not delete because a daemon has it open, until the next run */
    Exit run(Path runFolder, boolean captureOutput) throws IOException, InterruptedException {
        Path control = Files.createTempDirectory(runFolder, "step-");
        try {
            Path console = control.resolve("console");
            Path output = Files.createFile(control.resolve("output"));
            boolean redirected = captureOutput && !shell.equals("powershell");
            ProcessBuilder builder = Command.builder(writeScript(control, captureOutput), environment)
                    .directory(Files.createDirectories(directory).toFile())
                    .redirectErrorStream(!redirected)
                    .redirectError(console.toFile())
                    .redirectOutput((redirected ? output : console).toFile());

            int status = follow(builder.start(), console);
            String text = new String(Files.readAllBytes(output), encoding);
            // Windows PowerShell's Out-File adds a mark. Any other is the script's own.
            return new Exit(status, shell.equals("powershell") ? Texts.withoutByteOrderMark(text) : text);
        } finally {
            Folders.deleteUnlessInUse(control);
        }
    }

    /** Returns the command that runs it. */
    private List<String> writeScript(Path folder, boolean captureOutput) throws IOException {
        return switch (shell) {
            case "sh" -> {
                String file =
                        Files.writeString(folder.resolve("script.sh"), script).toString();
                String interpreter = script.startsWith("#!")
                        ? script.lines().findFirst().orElseThrow().substring(2)
                        : "sh -xe";
                yield Stream.concat(Stream.of(interpreter.strip().split("\\s+", 2)), Stream.of(file))
                        .toList();
            }
            case "bat" -> {
                Files.writeString(folder.resolve("script.bat"), script.replaceAll("\r?\n", "\r\n"));
                yield List.of(Files.writeString(folder.resolve("start.bat"), START_BATCH)
                        .toString());
            }
            default -> {
                // Without the byte-order mark, Windows PowerShell reads the file in the legacy code page.
                Files.writeString(folder.resolve("script.ps1"), "\uFEFF" + script + "\nexit $LASTEXITCODE");
                Path file = Files.writeString(
                        folder.resolve("start.ps1"), START_POWERSHELL.replace("%s", captureOutput ? CAPTURE : ""));
                String program = Os.current() == Os.WINDOWS ? "powershell" : "pwsh";
                yield List.of(
                        program,
                        "-NoProfile",
                        "-NonInteractive",
                        "-ExecutionPolicy",
                        "Bypass",
                        "-File",
                        file.toString());
            }
        };
    }

    private int follow(Process process, Path console) throws IOException, InterruptedException {
        // FileInputStream, since an interrupt would close a channel with the last lines unread.
        try (InputStream in = new FileInputStream(console.toFile());
                OutputStream lines = new LogStream(log, encoding)) {
            process.getOutputStream().close();
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                in.transferTo(lines);
            }
            in.transferTo(lines);
            if (process.exitValue() == KILLED_BY_CTRL_C) {
                // The terminal signals us too. Our interrupt belongs to this step, not to the clean-up after it.
                TimeUnit.SECONDS.sleep(1);
            }
            return process.exitValue();
        } finally {
            if (process.isAlive()) {
                Leftovers.of(process).end();
            }
        }
    }
}
