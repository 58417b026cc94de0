package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Steps about the agent. There is one machine, so a label can only rule out its operating system. */
record NodeSteps(Build build, LocalCards cards) {
    void addTo(Steps steps) {
        steps.add("node", call -> node(call.text("label", ""), call), "label");
        // There are no turns to take, and no other agent to prefer, so the block's withGpu does the waiting.
        steps.add("gpuCiAgent", call -> node(call.text("agents", ""), call), "agents", "cards", "count", "awaitCards");
        steps.add("ws", call -> inNewWorkspace(call.body()), "dir");
        steps.add("isUnix", call -> build.request().os() != Os.WINDOWS);
    }

    private Object node(String label, Call call) throws GpuCiException, InterruptedException {
        return placed(label, label.isBlank() ? call.body() : cards.onAgent(LabelExpression.parse(label), call.body()))
                .get();
    }

    /** The body in a workspace of its own, or a note that it is for another system. */
    Supplier<?> placed(String label, Supplier<?> body) throws GpuCiException {
        if (!label.isBlank()) {
            if (!suitsOs(LabelExpression.parse(label))) {
                return () -> build.skip("needs an agent matching '" + label + "', and this is "
                        + build.request().os().id());
            }
            build.log().note("This machine stands in for an agent matching '" + label + "'");
        }
        return () -> inNewWorkspace(body);
    }

    /** Whether the expression can hold when every label but those of operating systems is as it wishes. */
    private boolean suitsOs(LabelExpression expression) {
        if (expression instanceof LabelExpression.And both) {
            return suitsOs(both.left()) && suitsOs(both.right());
        }
        if (expression instanceof LabelExpression.Or either) {
            return suitsOs(either.left()) || suitsOs(either.right());
        }
        boolean namesOs = expression instanceof LabelExpression.Atom atom
                && Stream.of(Os.values()).anyMatch(os -> atom.label().equals("os-" + os.id()));
        return !namesOs || expression.matches(("os-" + build.request().os().id())::equals);
    }

    private Object inNewWorkspace(Supplier<?> body) {
        build.parameters().refuseUndeclaredSoFar();
        Path workspace = build.newWorkspace();
        String temporary = workspace + "@tmp";
        if (!build.request().dryRun()) {
            try {
                Files.createDirectories(workspace);
                Files.createDirectories(Path.of(temporary));
            } catch (IOException failure) {
                throw new StepFailure("Cannot make a workspace: " + failure, failure);
            }
        }
        Map<String, String> variables =
                Map.of("WORKSPACE", workspace.toString(), "WORKSPACE_TMP", temporary, "NODE_NAME", "local");
        return build.within(build.scope().inWorkspace(workspace).withVariables(variables), body);
    }
}
