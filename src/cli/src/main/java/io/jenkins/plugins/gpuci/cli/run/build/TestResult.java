package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.nio.file.Path;

/** One test case that {@code junit} published. */
public record TestResult(Path report, String suite, String name, TestCase.Status status) {}
