package io.jenkins.plugins.gpuci.plugin.bundled;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.libs.ClasspathAdder;
import org.jenkinsci.plugins.workflow.libs.LibrariesAction;
import org.jenkinsci.plugins.workflow.libs.LibraryRecord;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Refuses a copy of the library that was written for other hidden steps than this plugin's. Pipeline asks before it
 * compiles any script: as a build starts, as it resumes, and after the {@code library} step. The ordinal puts this
 * after the adder that fetches libraries.
 */
@Extension(ordinal = -100)
@Restricted(NoExternalUse.class)
public final class MatchingLibraries extends ClasspathAdder {
    private static final String INTERFACE = "resources/io/jenkins/plugins/gpuci/interface.txt";

    private final String expected;

    public MatchingLibraries() throws IOException {
        expected = Texts.resource(MatchingLibraries.class, "interface.txt").strip();
    }

    @NonNull
    @Override
    public List<Addition> add(
            @NonNull CpsFlowExecution execution,
            @NonNull List<String> libraries,
            @NonNull HashMap<String, Boolean> changelogs)
            throws IOException {
        LibrariesAction loaded = execution.getOwner().getExecutable() instanceof Run<?, ?> run
                ? run.getAction(LibrariesAction.class)
                : null;
        for (LibraryRecord library : loaded == null ? List.<LibraryRecord>of() : loaded.getLibraries()) {
            Path copy = execution.getOwner().getRootDir().toPath().resolve("libs/" + library.getDirectoryName());
            if (callsHiddenSteps(copy) && !matches(copy.resolve(INTERFACE))) {
                throw new AbortException("This build's copy of the library " + library.getName() + "@"
                        + library.getVersion() + " does not match the gpu-ci plugin. If the plugin was upgraded while"
                        + " the build ran, build again. If the library is configured in Jenkins, remove it there to use"
                        + " the one that the plugin carries, or point it at the plugin's release, "
                        + BundledLibraryRetriever.version() + ".");
            }
        }
        return List.of();
    }

    /** The first release had no {@code src/gpuci}, and called only public steps. A site may have a package of that name. */
    private static boolean callsHiddenSteps(Path library) {
        return Files.exists(library.resolve("src/gpuci")) && Files.exists(library.resolve("vars/gpuPipeline.groovy"));
    }

    private boolean matches(Path number) throws IOException {
        return Files.exists(number) && Files.readString(number).strip().equals(expected);
    }
}
