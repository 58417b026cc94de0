package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.host.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The workspaces of an incremental run, each at the path that it had in the project's last one. */
public final class KeptWorkspaces implements Closeable {
    private static final int DIGEST_DIGITS = 8;

    private final Path parent;
    private final Path project;
    private final Map<List<String>, Integer> taken = new HashMap<>();
    private final List<KeptWorkspace> claimed = new ArrayList<>();

    public KeptWorkspaces(Path parent, Path project) {
        this.parent = parent;
        this.project = project;
    }

    /** @param stages those that enclose it, which are the same whichever other cells run */
    public Path next(List<String> stages) throws IOException {
        String key = project + "\n" + stages + "\n" + taken.merge(stages, 1, Integer::sum);
        String name = FileNames.resembling(stages.isEmpty() ? "pipeline" : stages.get(stages.size() - 1)) + "-"
                + Sha256.of(key).substring(0, DIGEST_DIGITS);
        KeptWorkspace workspace = new KeptWorkspace(ClaimedFolder.firstFree(parent, name));
        claimed.add(workspace);
        return workspace.clear();
    }

    public Path parent() {
        return parent;
    }

    public Optional<KeptWorkspace> around(Path file) {
        return claimed.stream().filter(workspace -> workspace.holds(file)).findFirst();
    }

    @Override
    public void close() throws IOException {
        for (KeptWorkspace workspace : claimed) {
            workspace.close();
        }
    }
}
