package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How a run's tests are started.
 *
 * @param suite empty if CTest starts them as they are
 * @param parallel how many run at once, or 0 to leave that to CTest
 */
record TestLaunch(Optional<WrappedSuite> suite, int parallel) {
    static TestLaunch of(TestOptions options, String sanitizerToolkit, Host host, Path build, Path ownFolder)
            throws GpuCiException {
        int perCard = options.testsPerCard();
        if (perCard > WrappedSuite.MOST_TESTS_PER_CARD) {
            throw new GpuCiException(
                    "testsPerCard can be " + WrappedSuite.MOST_TESTS_PER_CARD + " at most, not " + perCard + ".");
        }
        Optional<LeaseMasks> masks = perCard == 0 ? Optional.empty() : LeaseMasks.in(host);
        Optional<String> tool = Sanitizer.toolNamed(options.sanitize());
        Optional<Sanitizer> sanitizer =
                tool.isEmpty() ? Optional.empty() : Optional.of(Sanitizer.of(tool.get(), sanitizerToolkit, host));

        int wanted = perCard * masks.map(LeaseMasks::cards).orElse(1);
        int parallel = wanted == 0 || options.jobs() == 0
                ? Math.max(wanted, options.jobs())
                : Math.min(wanted, options.jobs());
        if (masks.isEmpty() && sanitizer.isEmpty()) {
            return new TestLaunch(Optional.empty(), parallel);
        }
        String option = sanitizer.isPresent() ? "sanitize" : "testsPerCard";
        if (host.os() == Os.WINDOWS) {
            throw new GpuCiException(option + " starts each test through /bin/sh, and so cannot be used on Windows.");
        }
        if (options.checksMemory()) {
            throw new GpuCiException(option + " cannot be used with -T memcheck, which would check its launcher.");
        }
        if (masks.isPresent()
                && options.arguments().stream().anyMatch(word -> word.startsWith("--resource-spec-file"))) {
            throw new GpuCiException(
                    "testsPerCard describes the leased cards to CTest. Give either it or --resource-spec-file.");
        }
        return new TestLaunch(Optional.of(new WrappedSuite(ownFolder, build, masks, perCard, sanitizer)), parallel);
    }
}
