package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Run;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.workflow.graph.FlowNode;

/** A lease's id says where to look for its holder. */
public final class LeaseIds {
    private static final Pattern OF_BLOCK = Pattern.compile(".*#\\d+/(\\w+)", Pattern.DOTALL);

    private LeaseIds() {}

    /** Of a Pipeline block. Unlike a queue item's number, this survives a crash. */
    public static String of(Run<?, ?> run, FlowNode block) {
        return run.getExternalizableId() + "/" + block.getId();
    }

    /** Of a freestyle build, which has no number of its own until it starts. */
    public static String ofQueueItem(long queueId) {
        return "queue-" + queueId;
    }

    static Optional<String> flowNodeOf(String id) {
        return Optional.of(OF_BLOCK.matcher(id)).filter(Matcher::matches).map(match -> match.group(1));
    }
}
