package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Steps on the files of a workspace. A dry run has none: it writes nothing, and every file reads as empty. */
record FileSteps(Build build, Path resources) {
    void addTo(Steps steps) {
        steps.add("pwd", call -> Steps.directory(build, call) + (call.flag("tmp") ? "@tmp" : ""), "tmp");
        steps.add("dir", call -> build.within(build.scope().inDirectory(path(call, "path")), call.body()), "path");
        steps.add("fileExists", call -> Files.exists(path(call, "file")) || (dryRun() && build.madeUp(true)), "file");
        steps.add("readFile", this::readFile, "file", "encoding");
        steps.addEffect("writeFile", this::writeFile, "file", "text", "encoding");
        steps.addEffect("deleteDir", this::deleteDir);
        steps.add("libraryResource", call -> Files.readString(resources.resolve(call.text("resource"))), "resource");
    }

    private String readFile(Call call) throws IOException {
        Path file = path(call, "file");
        return dryRun() ? build.madeUp("") : new String(Files.readAllBytes(file), charset(call));
    }

    private void writeFile(Call call) throws IOException {
        Path file = path(call, "file");
        if (!dryRun()) {
            PathUtils.createParentDirectories(file);
            Files.writeString(file, call.text("text"), charset(call));
        }
    }

    /** This is somebody's own machine, not a disposable agent. */
    private void deleteDir(Call call) throws IOException {
        Path directory = Steps.directory(build, call);
        if (!build.folder().holds(directory)) {
            throw new Unsupported("deleteDir in " + directory + ", which is outside the run's folder");
        }
        if (!dryRun()) {
            Folders.delete(directory);
        }
    }

    private Path path(Call call, String argument) {
        return Steps.directory(build, call).resolve(call.text(argument)).normalize();
    }

    static Charset charset(Call call) {
        return Charset.forName(call.text("encoding", "UTF-8"));
    }

    private boolean dryRun() {
        return build.request().dryRun();
    }
}
