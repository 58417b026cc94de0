package io.jenkins.plugins.gpuci.cli.run.build;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What the enclosing block steps have set up.
 *
 * @param workspace null outside {@code node}, as is the directory
 * @param overlay turns the build's variables into those that a command sees
 */
public record Scope(Stage stage, Path workspace, Path directory, UnaryOperator<BuildVariables> overlay) {
    Scope inStage(Stage inner) {
        return new Scope(inner, workspace, directory, overlay).withVariables(Map.of("STAGE_NAME", inner.name()));
    }

    public Scope inWorkspace(Path inner) {
        return new Scope(stage, inner, inner, overlay);
    }

    public Scope inDirectory(Path inner) {
        return new Scope(stage, workspace, inner, overlay);
    }

    public Scope withVariables(Map<String, String> changes) {
        return new Scope(
                stage, workspace, directory, outer -> overlay.apply(outer).with(changes));
    }
}
