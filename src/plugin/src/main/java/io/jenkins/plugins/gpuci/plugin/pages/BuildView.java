package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Job;
import jenkins.model.Jenkins;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;
import org.springframework.security.access.AccessDeniedException;

/** A build that holds or wants cards. It has no name or address for a user who may not see its job. */
@ExportedBean
public class BuildView {
    static final BuildView HIDDEN = new BuildView(null, null);

    private final String name;
    private final String url;

    BuildView(String name, String url) {
        this.name = name;
        this.url = url;
    }

    /** @param owner a job's full name, then {@code #} and a number once its build has started */
    static BuildView of(String owner) {
        String[] parts = owner.split("#(?=\\d+$)");
        try {
            Job<?, ?> job = Jenkins.get().getItemByFullName(parts[0], Job.class);
            if (job == null) {
                return HIDDEN;
            }
            return parts.length == 1
                    ? new BuildView(job.getFullDisplayName(), job.getUrl())
                    : new BuildView(job.getFullDisplayName() + " #" + parts[1], job.getUrl() + parts[1] + "/");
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

    @CheckForNull
    @Exported
    public String getName() {
        return name;
    }

    /** Relative to Jenkins's root. */
    @CheckForNull
    @Exported
    public String getUrl() {
        return url;
    }
}
