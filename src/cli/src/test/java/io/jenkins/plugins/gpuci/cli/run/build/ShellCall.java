package io.jenkins.plugins.gpuci.cli.run.build;

import java.nio.file.Path;
import java.util.Map;

/** One {@code sh}, {@code powershell} or {@code bat} step, as it ran or would run. */
public record ShellCall(String stage, String shell, String script, Path directory, Map<String, String> environment) {}
