package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cache.CacheAccess;
import io.jenkins.plugins.gpuci.engine.cell.cache.CloseCaches;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.ccache.CcacheFamily;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The plugin's {@code gpuCiCaches}. A run's workspaces have the same paths each time, so none is moved. */
record CacheSteps(Build build, SourceOptions sources) {
    void addTo(Steps steps) {
        steps.add(OpenCaches.STEP, this::withCaches, "compilers", "cell", "builtIn");
    }

    private Object withCaches(Call call) throws IOException, InterruptedException {
        boolean forCell = call.text("cell", null) != null;
        Host host = build.host().withEnvironment(build.environment());
        BuildSite site = new BuildSite(
                Steps.directory(build, call),
                host,
                BuildSite.Commands.of(host),
                any -> List.of(),
                1,
                line -> {},
                false);
        if (build.request().dryRun()
                || (!forCell && site.variable(OpenCaches.BLOCK).isPresent())) {
            return call.body().get();
        }
        OpenCaches.Opened opened = new OpenCaches(
                        Toolchains.defaultStore(build.host()).toAbsolutePath().toString(),
                        call.flag("compilers") && host.os() != Os.WINDOWS ? supply(host) : null,
                        CacheAccess.LOCAL,
                        forCell)
                .perform(site);
        Optional.ofNullable(opened.lack()).ifPresent(build.log()::note);
        try {
            return build.within(build.scope().withVariables(opened.variables()), call.body());
        } finally {
            if (opened.block() != null) {
                CloseCaches.in(Path.of(opened.block())).forEach(build.log()::note);
            }
        }
    }

    private OpenCaches.Supply supply(Host host) throws IOException, InterruptedException {
        try {
            return new OpenCaches.Supply(
                    sources.use(CcacheFamily.request(), host).home(), null);
        } catch (GpuCiException e) {
            return new OpenCaches.Supply(null, e.getMessage());
        }
    }
}
