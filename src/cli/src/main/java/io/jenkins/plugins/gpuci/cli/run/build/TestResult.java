package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.report.TestCase;

/** One test case that {@code junit} published. */
public record TestResult(String suite, String name, TestCase.Status status) {}
