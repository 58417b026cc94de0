package io.jenkins.plugins.gpuci.plugin.cells.checks;

import hudson.FilePath;
import hudson.model.Run;
import io.jenkins.plugins.checks.api.ChecksAnnotation;
import io.jenkins.plugins.checks.api.ChecksConclusion;
import io.jenkins.plugins.checks.api.ChecksDetails;
import io.jenkins.plugins.checks.api.ChecksOutput;
import io.jenkins.plugins.checks.api.ChecksStatus;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.engine.cell.Finding;
import io.jenkins.plugins.gpuci.engine.cell.PhaseSpan;
import io.jenkins.plugins.gpuci.plugin.cells.CellAddresses;
import io.jenkins.plugins.gpuci.plugin.cells.CellGraph;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.cells.CellTests;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.apache.commons.lang3.StringUtils;

/** What a cell's check says. Its sizes stay well within GitHub's 65,535 bytes of summary. */
record CellCheck(Run<?, ?> run, CellSummary.Entry entry) {
    private static final int MOST_EVIDENCE = 10;
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_EVIDENCE = 500;
    private static final Duration SEARCH = Duration.ofSeconds(10);

    /** A build that was killed has not ended its cells. */
    ChecksStatus status() {
        if (entry.cell.outcome() != Cell.Outcome.RUNNING || !run.isBuilding()) {
            return ChecksStatus.COMPLETED;
        }
        return entry.cell.hasStarted() ? ChecksStatus.IN_PROGRESS : ChecksStatus.QUEUED;
    }

    ChecksDetails details(ChecksStatus status) throws IOException, InterruptedException {
        String address = CellAddresses.of(run).get(entry);
        ChecksDetails.ChecksDetailsBuilder details = new ChecksDetails.ChecksDetailsBuilder()
                .withName(entry.checkName(() -> CheckNames.of(run, entry)))
                .withStatus(status);
        Optional.ofNullable(Jenkins.get().getRootUrl())
                .ifPresent(root -> details.withDetailsURL(root + CellAddresses.url(run.getUrl(), address)));
        if (status == ChecksStatus.COMPLETED) {
            List<PhaseSpan> spans = entry.cell.spans(System.currentTimeMillis());
            details.withConclusion(conclusion())
                    .withStartedAt(utc(spans.get(0).start()))
                    .withCompletedAt(utc(spans.get(spans.size() - 1).end()))
                    .withOutput(output());
        }
        return details.build();
    }

    /** Never "skipped", which GitHub takes for a pass. */
    private ChecksConclusion conclusion() {
        if (entry.cell.isAllowedToFail()) {
            return ChecksConclusion.NEUTRAL;
        }
        return switch (entry.cell.outcome()) {
            case PASSED -> ChecksConclusion.SUCCESS;
            case FAILED, UNSTABLE -> ChecksConclusion.FAILURE;
            case STOPPED, NOT_STARTED, RUNNING -> ChecksConclusion.CANCELED;
        };
    }

    private ChecksOutput output() throws IOException, InterruptedException {
        Cell cell = entry.cell;
        CellTests tests = CellTests.of(run, entry);
        String title = cell.headline(true) + (tests.total() == 0 ? "" : ". Tests: " + tests.counts());
        List<String> failed = entry.failedTests();
        List<String> evidence = cell.evidence().stream()
                .limit(MOST_EVIDENCE)
                .map(line -> StringUtils.abbreviate(line, LONGEST_EVIDENCE))
                .toList();
        int untold = tests.failed().size() - failed.size();
        ChecksOutput.ChecksOutputBuilder output = new ChecksOutput.ChecksOutputBuilder()
                .withTitle(title)
                .withSummary(section("Reason", cell.reason().lines().toList())
                        + section("Failed tests" + (untold == 0 ? "" : ", and " + untold + " more"), failed)
                        + section("Evidence", evidence)
                        + section("Time", List.of(StringUtils.abbreviate(cell.times(), LONGEST_EVIDENCE))));
        finding()
                .ifPresent(finding -> output.addAnnotation(new ChecksAnnotation.ChecksAnnotationBuilder()
                        .withPath(finding.file())
                        .withLine(finding.line())
                        .withAnnotationLevel(
                                cell.isAllowedToFail()
                                        ? ChecksAnnotation.ChecksAnnotationLevel.WARNING
                                        : ChecksAnnotation.ChecksAnnotationLevel.FAILURE)
                        .withTitle(StringUtils.abbreviate(cell.name(), LONGEST_NAME))
                        .withMessage(cell.reason())
                        .build()));
        return output.build();
    }

    /** A tool names a file from the folder that it runs in, so the workspace is asked where that file is. */
    private Optional<Finding> finding() throws IOException, InterruptedException {
        Finding named = Finding.in(entry.cell.reason()).orElse(null);
        FilePath workspace = named == null
                ? null
                : CellGraph.of(run, entry).workspaceOf(entry).orElse(null);
        if (workspace == null) {
            return Optional.ofNullable(named);
        }
        try {
            return AgentCalls.within(SEARCH, () -> {
                if (workspace.child(named.file()).exists()) {
                    return Optional.of(named);
                }
                FilePath[] files = workspace.list("**/" + named.file());
                return files.length == 1
                        ? Optional.of(new Finding(
                                Finding.relativeTo(List.of(workspace.getRemote()), files[0].getRemote())
                                        .replace('\\', '/'),
                                named.line()))
                        : Optional.empty();
            });
        } catch (IOException agentHasGone) {
            return Optional.of(named);
        }
    }

    /** An indented block of code has no end mark that a user's text could hold. */
    private static String section(String heading, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : lines.stream()
                        .map(line -> "    " + line.replaceAll("\\R", " ") + "\n")
                        .collect(Collectors.joining("", "### " + heading + "\n\n", "\n"));
    }

    private static LocalDateTime utc(long millis) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
    }
}
