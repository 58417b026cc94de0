package io.jenkins.plugins.gpuci.cli.run.declarative;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.Stage;
import io.jenkins.plugins.gpuci.cli.run.steps.CheckoutStep;
import io.jenkins.plugins.gpuci.cli.run.steps.Steps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs a {@code pipeline} block, taking its sections in Jenkins's order. */
public record Declarative(Build build, Steps steps, Directive pipeline) {

    public void run() {
        pipeline.section("parameters").forEach(each -> build.parameters().declare(each.name(), each.namedArguments()));
        build.parameters().refuseUndeclared();
        Runnable stages = () -> withOptions(pipeline.section("options"), () -> sequence(pipeline.section("stages")));
        onAgent(pipeline, () -> withEnvironment(pipeline.section("environment"), () -> withPost(pipeline, stages)));
    }

    private void sequence(List<Directive> stages) {
        int next = 0;
        try {
            while (next < stages.size()) {
                stage(stages.get(next++));
            }
        } finally {
            stages.subList(next, stages.size())
                    .forEach(stage -> build.stage(nameOf(stage), () -> build.skip("an earlier stage failed")));
        }
    }

    private void stage(Directive stage) {
        boolean beforeAgent =
                stage.child("when").filter(when -> when.isOn("beforeAgent")).isPresent();
        Runnable work =
                () -> withEnvironment(stage.section("environment"), () -> withPost(stage, () -> contents(stage)));
        Runnable placed = beforeAgent
                ? () -> when(stage, () -> onAgent(stage, work))
                : () -> onAgent(stage, () -> when(stage, work));
        build.stage(nameOf(stage), block(() -> withOptions(stage.section("options"), placed)));
    }

    private void contents(Directive stage) {
        stage.child("steps").ifPresent(own -> own.code().call());
        sequence(stage.section("stages"));
        Map<String, Object> branches = new LinkedHashMap<>();
        stage.section("parallel").forEach(branch -> branches.put(nameOf(branch), block(() -> stage(branch))));
        branches.put("failFast", stage.isOn("failFast") || pipeline.hasOption("parallelsAlwaysFailFast"));
        steps.call("parallel", branches);
    }

    private void when(Directive stage, Runnable body) {
        if (new Conditions(build).allHold(stage.section("when"))) {
            body.run();
        } else {
            build.skip("its when condition is false");
        }
    }

    private void onAgent(Directive owner, Runnable body) {
        Optional<Directive> agent = owner.child("agent").filter(any -> !"none".equals(any.argument("kind")));
        if (agent.isEmpty()) {
            body.run();
            return;
        }
        Optional<Directive> gpu = agent.get().child("gpu");
        Map<String, Object> settings = gpu.or(() -> agent.get().child("node"))
                .map(kind -> kind.settings("label"))
                .orElseGet(agent.get()::childSettings);
        settings.remove("retries");
        steps.call(gpu.isPresent() ? "gpuNode" : "node", settings, block(() -> withCheckout(owner, body)));
    }

    private void withCheckout(Directive owner, Runnable body) {
        if (pipeline.hasOption("skipDefaultCheckout") || owner.hasOption("skipDefaultCheckout")) {
            body.run();
            return;
        }
        Map<?, ?> revision = (Map<?, ?>) steps.call("checkout", CheckoutStep.SCM);
        steps.call("withEnv", revision.entrySet().stream().map(Object::toString).toList(), block(body));
    }

    /** One variable at a time, so that each can use those before it. */
    private void withEnvironment(List<Directive> variables, Runnable body) {
        if (variables.isEmpty()) {
            body.run();
            return;
        }
        String assignment = variables.get(0).name() + "=" + variables.get(0).argument("value");
        steps.call("withEnv", List.of(assignment), block(() -> withEnvironment(rest(variables), body)));
    }

    /** The options that are not steps either are read where they matter, or mean nothing without a controller. */
    private void withOptions(List<Directive> options, Runnable body) {
        if (options.isEmpty()) {
            body.run();
        } else if (steps.names().contains(options.get(0).name())) {
            List<Object> arguments = new ArrayList<>(options.get(0).arguments().call());
            arguments.add(block(() -> withOptions(rest(options), body)));
            steps.call(options.get(0).name(), arguments.toArray());
        } else {
            withOptions(rest(options), body);
        }
    }

    private void withPost(Directive owner, Runnable body) {
        Stage current = build.scope().stage();
        BuildResult own = BuildResult.SUCCESS;
        try {
            body.run();
        } catch (Exception | AssertionError failure) {
            own = BuildResult.of(failure);
            if (owner == pipeline) {
                current.worsen(own);
            }
            throw failure;
        } finally {
            post(
                    owner,
                    Grammar.POST_CONDITIONS,
                    own.worst(current.result()).worst(build.root().result()));
        }
    }

    /** A condition that fails does not keep the later ones, clean-up above all, from running. */
    private void post(Directive owner, List<String> names, BuildResult result) {
        if (names.isEmpty()) {
            return;
        }
        BuildResult next = result.worst(BuildResult.FAILURE);
        try {
            owner.child("post")
                    .flatMap(post -> post.child(names.get(0)))
                    .filter(condition -> Conditions.postApplies(condition.name(), result))
                    .ifPresent(condition -> condition.code().call());
            next = result.worst(build.root().result());
        } finally {
            post(owner, rest(names), next);
        }
    }

    private static String nameOf(Directive stage) {
        return String.valueOf(stage.argument("name"));
    }

    private static <T> List<T> rest(List<T> items) {
        return items.subList(1, items.size());
    }

    private static Supplier<Object> block(Runnable body) {
        return () -> {
            body.run();
            return null;
        };
    }
}
