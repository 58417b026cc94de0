package io.jenkins.plugins.gpuci.plugin.cmake;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.FilePath;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.model.Node;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.cmake.CtestFiles;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import jenkins.agents.ControllerToAgentFileCallable;

/**
 * Keeps CTest's log as it is just before Jenkins kills the step. Jenkins ends children before their parents, so CTest
 * lives to log a verdict on tests that were cut short, which may even be a pass.
 */
final class ResultsBeforeKill extends LauncherDecorator implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String directory;
    private final Map<String, Object> options;

    ResultsBeforeKill(String directory, Map<String, Object> options) {
        this.directory = directory;
        this.options = options;
    }

    @NonNull
    @Override
    public Launcher decorate(@NonNull Launcher launcher, @NonNull Node node) {
        return new Launcher.DecoratedLauncher(launcher) {
            @Override
            public void kill(Map<String, String> variables) throws IOException, InterruptedException {
                try {
                    new FilePath(getChannel(), directory).act(new KeepLog(options));
                } catch (IOException unkept) {
                    getListener().getLogger().println("[gpu-ci] Cannot keep the log of CTest: " + unkept);
                } finally {
                    super.kill(variables);
                }
            }
        };
    }

    private record KeepLog(Map<String, Object> options) implements ControllerToAgentFileCallable<Void> {
        @Override
        public Void invoke(File directory, VirtualChannel channel) throws IOException {
            CtestFiles.of(options, directory.toPath()).keepLogBeforeKill();
            return null;
        }
    }
}
