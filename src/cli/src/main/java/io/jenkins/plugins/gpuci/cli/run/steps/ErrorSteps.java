package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Aborted;
import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;

/** Steps that raise, catch or repeat a failure. */
record ErrorSteps(Build build) {
    void addTo(Steps steps) {
        steps.add(
                "error",
                call -> {
                    throw new StepFailure(call.text("message"));
                },
                "message");
        steps.addEffect("unstable", this::unstable, "message");
        steps.addEffect("catchError", this::catchError, "message", "buildResult", "stageResult", "catchInterruptions");
        steps.add("retry", this::retry, "count", "conditions");
    }

    private void unstable(Call call) {
        build.log().line("WARNING: " + call.text("message"));
        build.scope().stage().warn(BuildResult.UNSTABLE, call.text("message"));
        build.root().worsen(BuildResult.UNSTABLE);
    }

    private void catchError(Call call) {
        try {
            call.body().get();
        } catch (Unsupported unsupported) {
            throw unsupported;
        } catch (Aborted aborted) {
            if (!Boolean.parseBoolean(call.text("catchInterruptions", "true"))) {
                throw aborted;
            }
            carryOn(call, aborted, BuildResult.ABORTED, BuildResult.ABORTED);
        } catch (Exception | AssertionError failure) {
            BuildResult stageResult = BuildResult.named(call.text("stageResult", "SUCCESS"));
            carryOn(call, failure, BuildResult.named(call.text("buildResult", "FAILURE")), stageResult);
        }
    }

    private void carryOn(Call call, Throwable failure, BuildResult buildResult, BuildResult stageResult) {
        String message = call.text("message", String.valueOf(failure.getMessage()));
        build.log().line("ERROR: " + message);
        build.root().worsen(buildResult);
        build.scope().stage().warn(stageResult, message);
    }

    /** Conditions name the loss of an agent or of the controller, which cannot happen here. */
    private Object retry(Call call) {
        int attempts = call.list("conditions").isEmpty() ? call.number("count") : 1;
        for (int attempt = 1; ; attempt++) {
            try {
                return call.body().get();
            } catch (StepFailure failure) {
                boolean stopped = failure instanceof Aborted && !(failure instanceof Aborted.ByTimeout);
                if (attempt >= attempts || stopped || failure instanceof Unsupported) {
                    throw failure;
                }
                build.log().line("ERROR: " + failure.getMessage());
                build.log().note("Retrying");
            }
        }
    }
}
