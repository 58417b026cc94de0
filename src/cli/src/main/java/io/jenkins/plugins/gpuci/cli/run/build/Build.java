package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The state of one run. Branches run one after another, so one thread and one current scope are enough. */
public final class Build {
    private final RunRequest request;
    private final Host host;
    private final Log log;
    private final RunFolder folder;
    private final Parameters parameters;
    private final Map<String, String> assigned = new LinkedHashMap<>();
    private final TestTally tests = new TestTally();
    private final Set<String> cellNames = new LinkedHashSet<>();
    private final Stage root = new Stage(null, List.of());
    private boolean guessed;
    private Scope scope = new Scope(root, null, null, UnaryOperator.identity());

    public Build(RunRequest request, Host host, Log log, RunFolder folder) {
        this.request = request;
        this.host = host;
        this.log = log;
        this.folder = folder;
        this.parameters = new Parameters(request.parameters());
    }

    public RunRequest request() {
        return request;
    }

    public Host host() {
        return host;
    }

    public Log log() {
        return log;
    }

    public RunFolder folder() {
        return folder;
    }

    public Parameters parameters() {
        return parameters;
    }

    /** Those that the pipeline has come to, chosen or not. */
    public Set<String> cellNames() {
        return cellNames;
    }

    public TestTally tests() {
        return tests;
    }

    /** The parent of the top-level stages. Its result is the build's. */
    public Stage root() {
        return root;
    }

    public boolean succeeded() {
        return root.result() == BuildResult.SUCCESS || root.result() == BuildResult.NOT_BUILT;
    }

    public Scope scope() {
        return scope;
    }

    public Object within(Scope inner, Supplier<?> body) {
        Scope outer = scope;
        scope = inner;
        try {
            return body.get();
        } finally {
            scope = outer;
        }
    }

    public Object stage(String name, Supplier<?> body) {
        Stage stage = scope.stage().addChild(name);
        log.note("Stage: " + name);
        Instant start = Instant.now();
        try {
            return within(scope.inStage(stage), body);
        } catch (Exception | AssertionError failure) {
            stage.worsen(BuildResult.of(failure));
            throw failure;
        } finally {
            stage.took(Duration.between(start, Instant.now()));
        }
    }

    /** Records that the current stage leaves something out. Returns null, the value of a block that did not run. */
    public Object skip(String reason) {
        log.note("Skipped: " + reason);
        scope.stage().noteSkip(reason);
        return null;
    }

    /** Marks a dry run's answer to a question, after which a real run might take another course. */
    public <T> T madeUp(T answer) {
        guessed = true;
        return answer;
    }

    public boolean guessed() {
        return guessed;
    }

    /** The path only. */
    public Path newWorkspace() {
        try {
            return folder.nextWorkspace(scope.stage().path());
        } catch (IOException failure) {
            throw new StepFailure("Cannot make a workspace: " + failure, failure);
        }
    }

    /** What {@code env.NAME = value} does. */
    public void assign(String name, String value) {
        assigned.put(name, value);
    }

    /** The variables that a command would see now. */
    public Map<String, String> environment() {
        Map<String, String> inherited = new HashMap<>(host.environment());
        inherited.keySet().removeAll(RunRequest.EVENT_VARIABLES);
        inherited.putAll(Map.of("CI", "true", "BUILD_NUMBER", "1", "BUILD_ID", "1"));
        inherited.putAll(Map.of("JOB_NAME", request.jobName(), "JOB_BASE_NAME", request.jobName()));
        parameters.values().forEach((name, value) -> inherited.put(name, value.toString()));
        BuildVariables variables = new BuildVariables(request.os(), inherited)
                .with(request.variables())
                .with(assigned);
        return scope.overlay().apply(variables).values();
    }
}
