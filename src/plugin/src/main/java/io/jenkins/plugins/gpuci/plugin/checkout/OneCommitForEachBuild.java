package io.jenkins.plugins.gpuci.plugin.checkout;

import hudson.Extension;
import hudson.model.InvisibleAction;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.plugins.git.Revision;
import hudson.plugins.git.util.BuildChooserContext;
import hudson.plugins.git.util.BuildChooserDescriptor;
import hudson.plugins.git.util.BuildData;
import hudson.plugins.git.util.DefaultBuildChooser;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jenkinsci.plugins.gitclient.GitClient;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Gives every cell of a build the commit that the first one got. A plain job would give each its branch's newest. */
@Restricted(NoExternalUse.class)
public final class OneCommitForEachBuild extends DefaultBuildChooser {
    private static final long serialVersionUID = 1L;

    private static final class FirstCommit extends InvisibleAction {
        private final Revision revision;

        FirstCommit(Revision revision) {
            this.revision = revision;
        }
    }

    @DataBoundConstructor
    public OneCommitForEachBuild() {}

    @Override
    public Collection<Revision> getCandidateRevisions(
            boolean polling,
            String branch,
            GitClient git,
            TaskListener log,
            BuildData data,
            BuildChooserContext context)
            throws IOException, InterruptedException {
        Collection<Revision> candidates = super.getCandidateRevisions(polling, branch, git, log, data, context);
        return polling || candidates.isEmpty() ? candidates : sameAsBefore(context.getBuild(), candidates);
    }

    /** The first checkout keeps all its candidates, since the git plugin starts builds for the others. */
    private static synchronized Collection<Revision> sameAsBefore(Run<?, ?> build, Collection<Revision> candidates) {
        FirstCommit first = build.getAction(FirstCommit.class);
        if (first == null) {
            build.addAction(new FirstCommit(candidates.iterator().next().clone()));
            return candidates;
        }
        return List.of(first.revision.clone());
    }

    @Extension
    public static final class DescriptorImpl extends BuildChooserDescriptor {
        /** Only the library chooses it. */
        @Override
        public boolean isApplicable(Class<? extends Item> job) {
            return false;
        }
    }
}
