package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.AbortException;
import hudson.Util;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jenkins.model.CauseOfInterruption;
import org.jenkinsci.plugins.workflow.actions.ErrorAction;
import org.jenkinsci.plugins.workflow.actions.LogAction;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;

/** How a cell ended, as its flow nodes and its exception tell it. */
record CellResult(Result result, String reason) {
    /** Jenkins copies a step's log into memory to read it. */
    private static final long LARGEST_LOG = 32L << 20;

    private static final String SCRIPT_FAILED = "script returned exit code";
    private static final Pattern FAIL_FAST = Pattern.compile("^Failed in branch (.*)");

    /** For a block that threw nothing: the worst that a step such as {@code unstable} or {@code junit} said in it. */
    static CellResult ofWarnings(FlowNode end, String cellId) throws IOException {
        FlowNode start = end.getExecution().getNode(cellId);
        return new DepthFirstScanner()
                        .filteredNodes(
                                List.of(end),
                                Collections.singleton(start),
                                each -> each.getPersistentAction(WarningAction.class) != null)
                        .stream()
                        .map(each -> each.getPersistentAction(WarningAction.class))
                        .max(Comparator.comparing(warning -> warning.getResult().ordinal))
                        .map(warning -> new CellResult(warning.getResult(), Util.fixNull(warning.getMessage())))
                        .orElse(new CellResult(Result.SUCCESS, ""));
    }

    /** @param logged the most bytes that the failed step can have logged */
    static CellResult of(Throwable failure, FlowNode node, long logged) throws IOException {
        if (failure instanceof FlowInterruptedException stop) {
            return new CellResult(stop.getResult(), causes(stop));
        }
        if (!(failure instanceof AbortException)) {
            return new CellResult(Result.FAILURE, failure.toString());
        }
        String message = Util.fixNull(failure.getMessage());
        // The log, unlike a file on the agent, is there for any command and has its secrets masked.
        FirstError output = new FirstError();
        if (message.startsWith(SCRIPT_FAILED) && logged <= LARGEST_LOG) {
            FlowNode origin = ErrorAction.findOrigin(failure, node.getExecution());
            LogAction log = origin == null ? null : origin.getAction(LogAction.class);
            if (log != null && log.getLogText().writeLogTo(0, output) > 0) {
                return new CellResult(Result.FAILURE, output.explain(message));
            }
        }
        return new CellResult(Result.FAILURE, message);
    }

    private static String causes(FlowInterruptedException stop) {
        return stop.getCauses().stream()
                .map(CauseOfInterruption::getShortDescription)
                .map(cause -> FAIL_FAST.matcher(cause).replaceFirst("$1 failed"))
                .collect(Collectors.joining("; "));
    }
}
