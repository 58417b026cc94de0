package io.jenkins.plugins.gpuci.plugin.pages;

import hudson.Extension;
import hudson.model.PageDecorator;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.Stapler;

/**
 * Keeps the columns of the library's help. No markup can: Jenkins's plain-text formatter would show it, and the
 * safe-HTML one collapses the spaces of a text that has none.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LibraryHelpStyle extends PageDecorator {
    public boolean isOnHelpPage() {
        return Stapler.getCurrentRequest2().getOriginalRequestURI().contains("/pipeline-syntax/globals");
    }
}
