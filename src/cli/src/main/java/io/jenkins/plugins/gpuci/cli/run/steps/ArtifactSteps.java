package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Steps that carry files out of a workspace, or into another. */
record ArtifactSteps(Build build) {
    void addTo(Steps steps) {
        steps.addEffect("stash", this::stash, "name", "includes", "excludes", "allowEmpty");
        steps.addEffect("unstash", this::unstash, "name");
        steps.addEffect("archiveArtifacts", this::archive, "artifacts", "excludes", "allowEmptyArchive", "fingerprint");
        steps.add("archiveCellArtifacts", this::archiveForCell, "cell", "patterns");
    }

    private boolean archiveForCell(Call call) throws IOException {
        Path destination = build.folder().artifacts().resolve(call.text("cell"));
        return keep(call, call.text("patterns"), true, destination);
    }

    private void stash(Call call) throws IOException {
        Path destination = build.folder().stash(call.text("name"));
        keep(call, call.text("includes", "**"), call.flag("allowEmpty"), destination);
    }

    private void archive(Call call) throws IOException {
        Path destination = build.folder().artifacts();
        keep(call, call.text("artifacts"), call.flag("allowEmptyArchive"), destination);
    }

    /** Returns whether any file matched. */
    private boolean keep(Call call, String includes, boolean allowEmpty, Path destination) throws IOException {
        Path directory = Steps.directory(build, call);
        build.log().note(call.step() + " " + includes);
        if (build.request().dryRun()) {
            return true;
        }
        List<String> files = FileSets.match(directory, includes, call.text("excludes", ""));
        if (files.isEmpty() && !allowEmpty) {
            throw new StepFailure(call.step() + " found no file that matches " + includes + " in " + directory);
        }
        FileSets.copy(directory, files, destination);
        return !files.isEmpty();
    }

    private void unstash(Call call) throws IOException {
        Path directory = Steps.directory(build, call);
        if (build.request().dryRun()) {
            return;
        }
        Path stash = build.folder().stash(call.text("name"));
        if (!Files.isDirectory(stash)) {
            throw new StepFailure("Nothing was stashed as '" + call.text("name") + "'");
        }
        FileSets.copy(stash, FileSets.match(stash, "**", ""), directory);
    }
}
