package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.parcel.ParcelTask;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The plugin's {@code gpuParcel}. The workspace that sent a parcel is out of reach afterwards, as on another agent. */
final class ParcelSteps {
    private final Build build;
    private final Map<String, Path> senders = new HashMap<>();

    ParcelSteps(Build build) {
        this.build = build;
    }

    void addTo(Steps steps) {
        steps.add("gpuParcel", this::perform, "task", "name", "build");
    }

    private Map<String, Object> perform(Call call) throws IOException {
        ParcelTask task = new ParcelTask(call.text("task"), call.text("name"), call.text("build", null));
        BuildSite site = CmakeSteps.site(build, call);
        if (build.request().dryRun()) {
            return task.describe(site);
        }
        if (task.task().equals("pack")) {
            senders.put(task.name(), build.scope().workspace());
        } else if (task.task().equals("unpack")) {
            requireOwnFolder(site.directory());
            hide(senders.remove(task.name()));
        }
        return task.perform(site);
    }

    /** Unpacking empties the folder, and this is somebody's own machine. */
    private void requireOwnFolder(Path directory) {
        if (!directory.startsWith(build.scope().workspace())) {
            throw new Unsupported("unpacking a parcel in " + directory + ", which is outside the workspace");
        }
    }

    private void hide(Path sender) throws IOException {
        if (sender != null && !sender.equals(build.scope().workspace()) && Files.exists(sender)) {
            Path hidden = Path.of(sender + "@hidden");
            Folders.delete(hidden);
            Files.move(sender, hidden);
            build.log().note("The first workspace is now " + hidden + ", so that no test finds its files");
        }
    }
}
