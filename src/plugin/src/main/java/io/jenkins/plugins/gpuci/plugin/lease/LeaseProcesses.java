package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.util.ProcessTree;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.host.process.Leftovers;
import io.jenkins.plugins.gpuci.engine.host.process.ProcessTable;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The processes that carry one mark and lack another, on the machine that asks.
 *
 * @param wrappers whether to count the shells through which {@code sh} runs its scripts, which linger for 3 seconds
 */
record LeaseProcesses(String mark, @CheckForNull String unlessMarked, boolean wrappers) implements Serializable {

    static LeaseProcesses of(Lease lease) {
        return new LeaseProcesses(LeaseMark.of(lease.id()), null, false);
    }

    static LeaseProcesses withWrappers(Lease lease) {
        return new LeaseProcesses(LeaseMark.of(lease.id()), null, true);
    }

    static LeaseProcesses fromBeforeThisStart() {
        return new LeaseProcesses(LeaseMark.of(LeaseIds.ofController()), LeaseMark.of(LeaseIds.ofThisStart()), false);
    }

    Leftovers onThisMachine() {
        Leftovers leftovers = new Leftovers(this::scan, mark);
        return wrappers ? leftovers.withWrappers() : leftovers;
    }

    /** On Linux, Jenkins's process tree would wait for good for one process that is stuck in a driver. */
    private List<ProcessTable.Row> scan() {
        ProcessTable table = Os.current() == Os.LINUX ? ProcessTable.local() : LeaseProcesses::jenkinssTree;
        return table.scan().stream()
                .filter(row ->
                        unlessMarked == null || !LeaseMark.in(row.environment()).contains(unlessMarked))
                .toList();
    }

    private static List<ProcessTable.Row> jenkinssTree() {
        List<ProcessTable.Row> rows = new ArrayList<>();
        for (ProcessTree.OSProcess process : ProcessTree.get()) {
            ProcessTree.OSProcess parent = process.getParent();
            rows.add(new ProcessTable.Row(
                    process.getPid(), parent == null ? 0 : parent.getPid(), process.getEnvironmentVariables()));
        }
        return rows;
    }
}
