package io.jenkins.plugins.gpuci.plugin.caches;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.Launcher;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cache.CacheAccess;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import io.jenkins.plugins.gpuci.engine.toolchain.ccache.CcacheFamily;
import io.jenkins.plugins.gpuci.plugin.tools.ToolchainUser;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.SCMHeadOrigin;
import jenkins.util.SystemProperties;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** What the controller decides about one build's caches: which ccache it gets, and what it may write. */
record BuildCaches(StepContext context) {
    /** Keeps gpu-ci from fetching ccache at all. */
    static final String OWN_ONLY = "gpuci.agentsOwnCcache";

    /** What each running build has been told. */
    private static final Map<Run<?, ?>, Set<String>> SAID = Collections.synchronizedMap(new WeakHashMap<>());

    OpenCaches order(boolean compilers, boolean forCell) throws IOException, InterruptedException {
        Run<?, ?> build = context.get(Run.class);
        ToolchainUser user = new ToolchainUser(
                build, context.get(Node.class), context.get(EnvVars.class), context.get(TaskListener.class));
        boolean caches = compilers && context.get(Launcher.class).isUnix();
        boolean fork = isOfFork(build);
        return new OpenCaches(
                user.storePath(),
                caches ? supply(user) : null,
                caches ? access(fork) : new CacheAccess(null, false, fork),
                forCell);
    }

    /** By the job, since a build can set CHANGE_FORK as it likes. */
    private static boolean isOfFork(Run<?, ?> build) {
        SCMHead head = SCMHead.HeadByItem.findHead(build.getParent());
        return head != null && !(head.getOrigin() instanceof SCMHeadOrigin.Default);
    }

    private static OpenCaches.Supply supply(ToolchainUser user) throws IOException, InterruptedException {
        if (SystemProperties.getBoolean(OWN_ONLY)) {
            return new OpenCaches.Supply(null, "Jenkins runs with " + OWN_ONLY + ".");
        }
        try {
            return new OpenCaches.Supply(
                    user.install(CcacheFamily::request, "ccache").home(), null);
        } catch (AbortException e) {
            return new OpenCaches.Supply(null, e.getMessage());
        }
    }

    private CacheAccess access(boolean fork) throws IOException, InterruptedException {
        try {
            return CompilerCacheConfiguration.get().accessFor(fork);
        } catch (GpuCiException e) {
            sayOnce("Building without the compiler cache's remote storage. " + e.getMessage());
            return new CacheAccess(null, false, fork);
        }
    }

    void sayOnce(@CheckForNull String line) throws IOException, InterruptedException {
        if (line != null
                && SAID.computeIfAbsent(context.get(Run.class), any -> ConcurrentHashMap.newKeySet())
                        .add(line)) {
            context.get(TaskListener.class).getLogger().println("[gpu-ci] " + line);
        }
    }
}
