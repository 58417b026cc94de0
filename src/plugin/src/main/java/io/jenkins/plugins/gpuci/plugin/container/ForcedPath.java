package io.jenkins.plugins.gpuci.plugin.container;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.model.Node;
import java.io.Serializable;

/** Sets PATH as part of each command, since Docker Pipeline drops it from a build's variables (JENKINS-48082). */
final class ForcedPath extends LauncherDecorator implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String path;

    ForcedPath(String path) {
        this.path = path;
    }

    /** A launcher expands variables in the words of a command. */
    static String unexpanded(String word) {
        return word.replace("$", "$$");
    }

    @NonNull
    @Override
    public Launcher decorate(@NonNull Launcher launcher, @NonNull Node node) {
        return launcher.decorateByPrefix("env", "PATH=" + unexpanded(path));
    }
}
