package io.jenkins.plugins.gpuci.plugin.caches;

import com.google.common.util.concurrent.Striped;
import hudson.FilePath;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.cell.cache.CellWorkspace;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import jenkins.agents.ControllerToAgentFileCallable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Cells' paths in a folder that a cluster's agents share. Each agent keeps only its own builds apart, so the controller does the rest. */
@Restricted(NoExternalUse.class)
public final class SharedPaths {
    private static final Striped<Lock> LOCKS = Striped.lazyWeakLock(1 << 20);

    private SharedPaths() {}

    /** Removes those whose blocks have ended, as when their agents were killed. */
    public static void clearAbandoned(FilePath folder) throws IOException, InterruptedException {
        for (Map.Entry<String, String> taken : folder.act(new ListOwners()).entrySet()) {
            if (LentWorkspace.hasEnded(taken.getValue())) {
                actAlone(taken.getKey(), folder, new Abandon(taken.getKey(), taken.getValue()));
            }
        }
    }

    static <T> T actAlone(String path, FilePath where, FilePath.FileCallable<T> work)
            throws IOException, InterruptedException {
        Lock lock = LOCKS.get(path);
        lock.lockInterruptibly();
        try {
            return where.act(work);
        } finally {
            lock.unlock();
        }
    }

    private record ListOwners() implements ControllerToAgentFileCallable<Map<String, String>> {
        @Override
        public Map<String, String> invoke(File folder, VirtualChannel channel) {
            return CellWorkspace.ownersIn(folder.toPath());
        }
    }

    private record Abandon(String path, String owner) implements ControllerToAgentFileCallable<Void> {
        @Override
        public Void invoke(File folder, VirtualChannel channel) throws IOException {
            new CellWorkspace(path, path).giveBack(owner, false);
            return null;
        }
    }
}
