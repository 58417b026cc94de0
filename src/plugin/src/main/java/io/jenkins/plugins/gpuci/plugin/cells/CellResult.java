package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.AbortException;
import hudson.Util;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jenkins.model.CauseOfInterruption;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.actions.ErrorAction;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
import org.jenkinsci.plugins.workflow.cps.nodes.StepEndNode;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;

/**
 * How a cell ended, as its flow nodes, its log and its exception tell it.
 *
 * @param firstError where in the build's log the line begins that shows it, or null
 */
record CellResult(Result result, String reason, @CheckForNull Long firstError) {
    /** The build's other branches start no step while it is read. */
    private static final long MOST_BYTES_READ = 256L << 20;

    private static final String SCRIPT_FAILED = "script returned exit code";
    private static final Pattern FAIL_FAST = Pattern.compile("^Failed in branch (.*)");

    /** What the Timestamper plugin puts before a line. */
    private static final Pattern TIMESTAMP = Pattern.compile("^\\[\\d{4}-[\\d-]{5}T[\\d:.]+Z] ");

    /** For a block that threw nothing: the worst that a step such as {@code unstable} or {@code catchError} did in it. */
    static CellResult ofWarnings(List<FlowNode> steps, IOSupplier<CellLog> log) throws IOException {
        CellResult worst = new CellResult(Result.SUCCESS, "", null);
        for (FlowNode step : steps) {
            CellResult warned = ofWarning(step, log);
            worst = warned != null && warned.result.isWorseThan(worst.result) ? warned : worst;
        }
        return worst;
    }

    @CheckForNull
    private static CellResult ofWarning(FlowNode node, IOSupplier<CellLog> log) throws IOException {
        FlowNode call = node instanceof BlockEndNode<?> end
                ? end.getStartNode().getParents().get(0)
                : node;
        WarningAction warning = node.getPersistentAction(WarningAction.class);
        if (warning != null) {
            // A step's recorded arguments have their secrets taken out, and its warning has not.
            Object message = ArgumentsAction.getArguments(call).getOrDefault("message", warning.getMessage());
            return new CellResult(warning.getResult(), message instanceof String text ? text : "", null);
        }
        ErrorAction caught = node.getError();
        if (caught == null || !isCatchBody(node)) {
            return null;
        }
        // Without a stageResult, catchError marks no step, and changes only the build.
        Object set = ArgumentsAction.getArguments(call).getOrDefault("buildResult", Result.FAILURE);
        if (set == null || set.toString().isEmpty() || Result.fromString(set.toString()) == Result.SUCCESS) {
            return null;
        }
        CellResult failed = of(caught.getError(), node.getExecution(), log.get(), Long.MAX_VALUE);
        return new CellResult(Result.fromString(set.toString()), failed.reason, failed.firstError);
    }

    private static boolean isCatchBody(FlowNode node) {
        return node instanceof StepEndNode end
                && end.getStartNode().isBody()
                && Optional.ofNullable(end.getDescriptor())
                        .filter(step -> step.getFunctionName().equals("catchError"))
                        .isPresent();
    }

    static CellResult of(FlowInterruptedException stop, Optional<String> unserved) {
        String causes = stop.getCauses().stream()
                .map(CauseOfInterruption::getShortDescription)
                .map(cause -> FAIL_FAST.matcher(cause).replaceFirst("$1 failed"))
                .collect(Collectors.joining("; "));
        return new CellResult(
                stop.getResult(), causes + unserved.map(". "::concat).orElse(""), null);
    }

    /** The log, unlike a file on the agent, is there for any command and has its secrets masked. */
    static CellResult of(Throwable failure, FlowExecution execution, CellLog log, long phaseStart) throws IOException {
        String message = failure instanceof AbortException
                ? Util.fixNull(failure.getMessage())
                : ExceptionUtils.getMessage(failure);
        FlowNode script = message.startsWith(SCRIPT_FAILED) ? ErrorAction.findOrigin(failure, execution) : null;
        CellLog output = script == null ? log.between(phaseStart, log.end()) : log.ofStep(script.getId());
        FirstError first = new FirstError();
        AtomicReference<Long> place = new AtomicReference<>();
        output.last(MOST_BYTES_READ).read(line -> {
            String text = line.text();
            first.println(text.startsWith("[2") ? TIMESTAMP.matcher(text).replaceFirst("") : text);
            if (first.hasSeenOne()) {
                place.compareAndSet(null, line.start());
            }
        });
        return new CellResult(Result.FAILURE, script == null ? message : first.explain(message), place.get());
    }
}
