package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What the user asked to run.
 *
 * @param variables what Jenkins would supply, such as {@code BRANCH_NAME}
 * @param credentials the file that holds each credential, by id
 * @param os this machine's, unless a dry run pretends otherwise
 */
public record RunRequest(
        Path project,
        Path jenkinsfile,
        Map<String, String> parameters,
        Map<String, String> variables,
        Map<String, Path> credentials,
        CellChoice cells,
        boolean incremental,
        boolean dryRun,
        Os os) {
    /** The variables by which Jenkins says what a build is for. */
    public static final Set<String> EVENT_VARIABLES = Set.of("BRANCH_NAME", "CHANGE_ID", "CHANGE_TARGET", "TAG_NAME");

    /** A dry run that enters no cell, to learn their names. */
    public RunRequest rehearsal() {
        return new RunRequest(
                project, jenkinsfile, parameters, variables, credentials, CellChoice.NONE, false, true, os);
    }

    public boolean manual() {
        return Collections.disjoint(variables.keySet(), EVENT_VARIABLES);
    }

    public String jobName() {
        return Objects.toString(project.getFileName(), "project");
    }
}
