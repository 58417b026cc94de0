package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Aborted;
import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Steps that decide what runs when. */
record FlowSteps(Build build) {
    private static final Duration WAIT_UNTIL_PERIOD = Duration.ofMillis(250);

    void addTo(Steps steps) {
        steps.add("stage", call -> build.stage(call.text("name"), call.body()), "name");
        steps.add("script", call -> call.body().get());
        steps.add("parallel", this::parallel);
        steps.add("timeout", call -> timeout(call, call.duration("time", TimeUnit.MINUTES)), "time", "unit");
        steps.add("gpuCiTimeout", call -> timeout(call, call.duration("minutes", TimeUnit.MINUTES)), "minutes");
        steps.addEffect("waitUntil", this::waitUntil, "initialRecurrencePeriod", "quiet");
        steps.addEffect("sleep", call -> pause(call.duration("time", TimeUnit.SECONDS)), "time", "unit");
        steps.addEffect("echo", call -> build.log().line(call.text("message", "null")), "message");
        // There is no other build for a milestone to cancel.
        steps.add("milestone", call -> null, "ordinal", "label");
    }

    /** One branch after another, so that the log stays readable and the branches share the machine. */
    private Map<String, Object> parallel(Call call) {
        Map<String, Object> branches = new LinkedHashMap<>(call.arguments());
        branches.remove("failFast");
        Map<String, Object> values = new LinkedHashMap<>();
        Map<String, RuntimeException> failures = new LinkedHashMap<>();
        branches.forEach((name, branch) -> {
            if (!failures.isEmpty() && call.flag("failFast")) {
                build.stage(name, () -> build.skip(failures.keySet().iterator().next() + " failed"));
                return;
            }
            try {
                values.put(
                        name,
                        Call.of("parallel", List.of(), Arrays.asList(branch))
                                .body()
                                .get());
            } catch (Aborted aborted) {
                if (!(aborted instanceof Aborted.ByTimeout)) {
                    throw aborted;
                }
                failures.put(name, aborted);
            } catch (Exception | AssertionError failure) {
                build.log().note("Failed in branch " + name + ": " + failure.getMessage());
                failures.put(
                        name,
                        failure instanceof RuntimeException known
                                ? known
                                : new StepFailure(failure.toString(), failure));
            }
        });
        if (!failures.isEmpty()) {
            throw failures.values().iterator().next();
        }
        return values;
    }

    private Object timeout(Call call, Duration limit) {
        Alarm alarm = Alarm.after(limit);
        try {
            Object value = call.body().get();
            if (!alarm.cancel()) {
                return value;
            }
        } catch (Aborted aborted) {
            if (!alarm.cancel()) {
                throw aborted;
            }
        } finally {
            alarm.cancel();
        }
        throw new Aborted.ByTimeout("The timeout of " + limit.toSeconds() + " s has passed");
    }

    private void waitUntil(Call call) throws InterruptedException {
        while (!Boolean.TRUE.equals(call.body().get()) && !build.request().dryRun()) {
            pause(WAIT_UNTIL_PERIOD);
        }
    }

    private void pause(Duration time) throws InterruptedException {
        if (!build.request().dryRun()) {
            Thread.sleep(time.toMillis());
        }
    }
}
