package io.jenkins.plugins.gpuci.plugin.bundled;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.ItemGroup;
import hudson.model.Job;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.jenkinsci.plugins.workflow.libs.LibraryResolver;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Offers the plugin's own library to a build that asks for {@code gpu-ci} where none of that name is configured. */
@Extension
@Restricted(NoExternalUse.class)
public final class BundledLibraryResolver extends LibraryResolver {
    private static final String NAME = "gpu-ci";

    @Override
    public boolean isTrusted() {
        return false;
    }

    @NonNull
    @Override
    public Collection<LibraryConfiguration> forJob(@NonNull Job<?, ?> job, @NonNull Map<String, String> requested) {
        return requested.containsKey(NAME) && !isConfigured(job, requested) ? List.of(library()) : List.of();
    }

    @NonNull
    @Override
    public Collection<LibraryConfiguration> suggestedConfigurations(@NonNull ItemGroup<?> group) {
        return List.of(library());
    }

    /** No ordinal can yield to the others: {@code @Library} takes the first resolver's answer, the step the last's. */
    private boolean isConfigured(Job<?, ?> job, Map<String, String> requested) {
        return ExtensionList.lookup(LibraryResolver.class).stream()
                .filter(resolver -> resolver != this)
                .flatMap(resolver -> resolver.forJob(job, requested).stream())
                .anyMatch(library -> NAME.equals(library.getName()));
    }

    private static LibraryConfiguration library() {
        LibraryConfiguration library = new LibraryConfiguration(NAME, new BundledLibraryRetriever());
        library.setDefaultVersion(BundledLibraryRetriever.version());
        library.setIncludeInChangesets(false);
        return library;
    }
}
