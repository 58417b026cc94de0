package io.jenkins.plugins.gpuci.plugin.tools;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Computer;
import hudson.model.InvisibleAction;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The holds that a build has on agents' stores, kept with it so that even a hard kill ends them. */
@Restricted(NoExternalUse.class)
public final class BuildHolds extends InvisibleAction {
    private static final Logger LOGGER = Logger.getLogger(BuildHolds.class.getName());

    private final ConcurrentHashMap<String, String> nodesByHold = new ConcurrentHashMap<>();

    private BuildHolds() {}

    /** @param purpose tells this hold from the build's others on the node */
    static synchronized Hold take(Run<?, ?> build, String node, String purpose) {
        BuildHolds holds = build.getAction(BuildHolds.class);
        if (holds == null) {
            holds = new BuildHolds();
            build.addAction(holds);
        }
        String name = name(build, node, purpose);
        holds.nodesByHold.put(name, node);
        return Hold.named(name);
    }

    /** Returns at once, and does the work in the background. */
    public static void release(Run<?, ?> build, String node, String purpose) {
        BuildHolds holds = build.getAction(BuildHolds.class);
        if (holds != null) {
            holds.release(name(build, node, purpose), node);
        }
    }

    /** Several controllers and agents may share one store. */
    private static String name(Run<?, ?> build, String node, String purpose) {
        return Sha256.of(
                String.join("\n", Jenkins.get().getLegacyInstanceId(), build.getExternalizableId(), node, purpose));
    }

    private void release(String name, String nodeName) {
        Computer.threadPoolForRemoting.execute(() -> {
            if (!releasedOn(nodeName, name)) {
                StrandedHolds.get().add(name);
            }
            nodesByHold.remove(name);
        });
    }

    private static boolean releasedOn(String nodeName, String name) {
        Node node = Fleet.node(nodeName);
        try {
            if (node != null) {
                new AgentStore(node, Map.of()).release(List.of(name));
            }
            return node != null;
        } catch (IOException | InterruptedException e) {
            LOGGER.log(Level.FINE, e, () -> nodeName + " could not release a hold on a toolchain");
            return false;
        }
    }

    @Extension
    public static final class ReleaseAtEnd extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> build, @NonNull TaskListener listener) {
            BuildHolds holds = build.getAction(BuildHolds.class);
            if (holds != null) {
                build.removeAction(holds);
                holds.nodesByHold.forEach(holds::release);
            }
        }
    }
}
