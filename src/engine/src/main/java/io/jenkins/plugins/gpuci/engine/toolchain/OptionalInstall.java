package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Installs what a build can do without, and so does not wait long for it, nor ask again soon after a failure. */
record OptionalInstall(ToolchainRequest request, SourceContext context) {
    private static final Duration DEADLINE = Duration.ofSeconds(20);
    private static final Duration PAUSE = Duration.ofHours(1);

    Toolchain attempt(Hold hold) throws IOException, InterruptedException {
        Store store = context.store();
        Optional<String> failure = store.recallFailure(question());
        // An install that outlasted its deadline may have finished since.
        if (failure.isPresent()
                && store.installed().stream().noneMatch(entry -> entry.receipt().kind() == request.kind())) {
            throw new GpuCiException(failure.get());
        }
        FutureTask<Toolchain> install = new FutureTask<>(() -> new Resolution(request, silent()).install(hold));
        DaemonThreads.named("install").newThread(install).start();
        try {
            return install.get(DEADLINE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw remembered(e.getCause() instanceof GpuCiException known ? known.getMessage() : e.getMessage());
        } catch (TimeoutException e) {
            throw remembered(request + " did not arrive in " + DEADLINE.toSeconds() + " s. "
                    + Families.of(request.kind()).remedy());
        }
    }

    private GpuCiException remembered(String reason) throws IOException {
        context.store().rememberFailure(question(), reason, PAUSE);
        return new GpuCiException(reason);
    }

    /** With the settings, so that a corrected one is tried at once. */
    private String question() {
        ToolchainSettings settings = context.settings();
        return String.join(
                "\n",
                "optional " + request,
                settings.sources().toString(),
                settings.mirrors().toString(),
                settings.checksums().toString(),
                String.valueOf(settings.proxy()));
    }

    private SourceContext silent() {
        return new SourceContext(
                context.host(),
                context.platform(),
                context.settings(),
                context.store(),
                context.transport(),
                Progress.SILENT);
    }
}
