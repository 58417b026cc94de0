package io.jenkins.plugins.gpuci.engine.cell.pytest;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Invocation;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.suite.CardShares;
import io.jenkins.plugins.gpuci.engine.cell.suite.Confinement;
import io.jenkins.plugins.gpuci.engine.cell.suite.Sanitizer;
import io.jenkins.plugins.gpuci.engine.cell.suite.SuitePlan;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestLauncher;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Plans the command that runs a cell's tests with pytest. It is the same in every round.
 *
 * @param sanitizerToolkit where the library installed compute-sanitizer because the enclosing CUDA has none, or null
 */
public record PlanPytest(TestOptions options, String sanitizerToolkit) implements Operation.OnAgent {
    static final String RUNNER = "pytest";

    private static final String PLUGIN = "gpu_ci_pytest";

    /** Inside one of the large blocks that PyTorch shares out, no access is out of bounds. */
    private static final String NO_POOL = "PYTORCH_NO_CUDA_MEMORY_CACHING";

    /**
     * @param retryStatus what pytest is to exit with if only tests have failed, or 0 to leave that as it is
     * @param cards for each, the variables that show it alone; none if there are no workers to deal them to
     */
    private record Settings(int timeout, int retryStatus, List<Map<String, String>> cards) {}

    @Override
    public SuitePlan perform(BuildSite site) throws IOException, InterruptedException {
        Path folder = site.scratch(RUNNER);
        site.clear(folder);
        CardShares shares = CardShares.of(options, site);
        Optional<Sanitizer> sanitizer = Sanitizer.of(options, sanitizerToolkit, site.host());
        PythonEnvironment python = PythonEnvironment.find(site, folder);

        Map<String, String> variables = new Confinement(site, true).variables();
        variables.putAll(python.variables());
        Map<Path, String> files = new HashMap<>(Rounds.first(folder));
        List<String> words = new ArrayList<>();
        if (sanitizer.isPresent()) {
            TestLauncher launcher = new TestLauncher(folder, Optional.empty(), false, sanitizer);
            files.putAll(launcher.files());
            words.addAll(launcher.starting(RUNNER));
            variables.put(NO_POOL, site.host().variable(NO_POOL).orElse("1"));
        }
        words.addAll(List.of(python.program(), "-m", RUNNER, "-p", PLUGIN));
        List<Map<String, String>> cards = new ArrayList<>();
        if (shares.parallel() > 1) {
            python.requireXdist();
            words.addAll(List.of("-n", String.valueOf(shares.parallel())));
            shares.masks().ifPresent(masks -> IntStream.range(0, masks.cards())
                    .mapToObj(masks::showing)
                    .forEach(cards::add));
        }
        words.addAll(options.arguments());

        files.put(folder.resolve(PLUGIN + ".py"), Texts.resource(PlanPytest.class, PLUGIN + ".py"));
        files.put(
                folder.resolve("settings.json"),
                Json.MAPPER.writeValueAsString(new Settings(
                        options.timeoutSeconds(),
                        options.testRetries() == 0 ? 0 : JudgePytest.ONLY_TESTS_FAILED,
                        cards)));
        site.write(files);
        return new SuitePlan(
                new Invocation("test", "Test " + options.name(), words).with(variables),
                null,
                sanitizer.filter(tool -> tool.isMissingAt(site)).isPresent(),
                SuitePlan.Begun.now(folder));
    }
}
