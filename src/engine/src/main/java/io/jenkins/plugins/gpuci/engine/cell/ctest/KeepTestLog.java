package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps CTest's log as it is just before Jenkins kills the command. Jenkins ends children before their parents, so CTest
 * lives to log a verdict on tests that were cut short, which may even be a pass.
 */
public record KeepTestLog(String files) implements Operation.OnAgent {
    static Map<String, String> orderFor(CtestLogs logs) {
        return new HashMap<>(Map.of(
                "operation",
                KeepTestLog.class.getSimpleName(),
                "files",
                logs.folder().toString()));
    }

    /** Only the first call counts, since a step that is slow to end is killed again. */
    @Override
    public Void perform(BuildSite site) throws IOException {
        CtestLogs logs = new CtestLogs(Path.of(files));
        Optional<Path> log = logs.soundest();
        if (log.isPresent()) {
            Files.copy(log.get(), logs.beforeKill(), StandardCopyOption.REPLACE_EXISTING);
        }
        return null;
    }
}
