package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.util.ProcessTree;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.process.Leftovers;
import io.jenkins.plugins.gpuci.engine.process.ProcessTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The processes that carry one mark and lack another, as Jenkins's process tree shows them. */
record LeaseProcesses(String mark, @CheckForNull String unlessMarked) implements Serializable {

    static LeaseProcesses of(Lease lease) {
        return new LeaseProcesses(LeaseMark.of(lease.id()), null);
    }

    static LeaseProcesses fromBeforeThisStart() {
        return new LeaseProcesses(LeaseMark.of(LeaseIds.ofController()), LeaseMark.of(LeaseIds.ofThisStart()));
    }

    Leftovers onThisMachine() {
        return new Leftovers(this::scan, mark);
    }

    private List<ProcessTable.Row> scan() {
        List<ProcessTable.Row> rows = new ArrayList<>();
        for (ProcessTree.OSProcess process : ProcessTree.get()) {
            ProcessTree.OSProcess parent = process.getParent();
            rows.add(new ProcessTable.Row(
                    process.getPid(), parent == null ? 0 : parent.getPid(), process.getEnvironmentVariables()));
        }
        rows.removeIf(
                row -> unlessMarked != null && LeaseMark.in(row.environment()).contains(unlessMarked));
        return rows;
    }
}
