package io.jenkins.plugins.gpuci.engine.host.process;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.util.List;
import java.util.Map;

/** The processes that can be seen from here. */
@FunctionalInterface
public interface ProcessTable {
    /**
     * @param parentPid 0 if unknown
     * @param environment empty if it cannot be read
     */
    record Row(long pid, long parentPid, Map<String, String> environment) {}

    /** Looks afresh at every call. */
    List<Row> scan();

    /** Without Jenkins, only Linux shows others' variables. Elsewhere this has our descendants, and no variables. */
    static ProcessTable local() {
        return Os.current() == Os.LINUX ? ProcFiles::scan : ProcessTable::descendants;
    }

    private static List<Row> descendants() {
        return ProcessHandle.current()
                .descendants()
                .map(process -> new Row(
                        process.pid(), process.parent().map(ProcessHandle::pid).orElse(0L), Map.of()))
                .toList();
    }
}
