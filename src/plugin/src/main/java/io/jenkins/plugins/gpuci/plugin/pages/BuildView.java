package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Job;
import io.jenkins.plugins.gpuci.engine.lease.Owners;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;
import org.springframework.security.access.AccessDeniedException;

/** A build that holds or wants cards. It has no name or address for a user who may not see its job. */
@ExportedBean
@Restricted(NoExternalUse.class)
public class BuildView {
    static final BuildView HIDDEN = new BuildView(null, null);

    @CheckForNull
    @Exported
    public final String name;

    /** Relative to Jenkins's root. */
    @CheckForNull
    @Exported
    public final String url;

    BuildView(String name, String url) {
        this.name = name;
        this.url = url;
    }

    /** @param owner as {@link Owners} reads it */
    static BuildView of(String owner) {
        try {
            Job<?, ?> job = Jenkins.get().getItemByFullName(Owners.job(owner), Job.class);
            if (job == null) {
                return HIDDEN;
            }
            return Owners.buildNumber(owner)
                    .map(number -> new BuildView(job.getFullDisplayName() + " #" + number, job.getUrl() + number + "/"))
                    .orElseGet(() -> new BuildView(job.getFullDisplayName(), job.getUrl()));
        } catch (AccessDeniedException onlyDiscoverable) {
            return HIDDEN;
        }
    }

    BuildView in(String stage) {
        return isHidden() ? this : new BuildView(name + " (" + stage + ")", url);
    }

    boolean isHidden() {
        return url == null;
    }
}
