package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.ExtensionList;
import java.util.Optional;
import java.util.UUID;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A lease's id says where in its build to look for its holder. It names no job, since jobs move, and is like no other on
 * any controller, since processes are ended by it.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LeaseIds {
    private final String thisStart = UUID.randomUUID().toString();

    static String of(FlowNode block) {
        return UUID.randomUUID() + "/" + block.getId();
    }

    /** Of a freestyle build, which has no number of its own until it starts. Items' numbers repeat after a crash. */
    static String ofQueueItem(long queueId) {
        return ofThisStart() + "-" + queueId;
    }

    static Optional<String> flowNodeOf(String id) {
        int slash = id.lastIndexOf('/');
        return slash < 0 ? Optional.empty() : Optional.of(id.substring(slash + 1));
    }

    static String ofController() {
        return Jenkins.get().getLegacyInstanceId();
    }

    static String ofThisStart() {
        return ExtensionList.lookupSingleton(LeaseIds.class).thisStart;
    }
}
