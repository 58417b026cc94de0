package io.jenkins.plugins.gpuci.plugin.clusters.slurm;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.FilePath;
import hudson.model.Descriptor;
import hudson.model.TaskListener;
import hudson.model.TopLevelItem;
import hudson.slaves.AbstractCloudComputer;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.JobFolders;
import java.io.IOException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The node of one batch job. It is a cloud's agent to Jenkins, so that removing it ends its block at once. */
@Restricted(NoExternalUse.class)
public final class SlurmAgent extends AbstractCloudSlave {
    private static final long serialVersionUID = 1L;

    SlurmAgent(String name, String root, String labels) throws Descriptor.FormException, IOException {
        super(name, root, new JNLPLauncher());
        setLabelString(labels);
        setNumExecutors(1);
        setRetentionStrategy(RetentionStrategy.NOOP);
    }

    /** It runs one block, and so needs one workspace. */
    @Override
    public FilePath getWorkspaceFor(TopLevelItem item) {
        return createPath(JobFolders.workspaceBeside(getRemoteFS()));
    }

    @Override
    public AbstractCloudComputer<SlurmAgent> createComputer() {
        return new AbstractCloudComputer<>(this);
    }

    /** The job is ended once nothing waits for it or runs in it, whoever removes the node. */
    @Override
    protected void _terminate(TaskListener listener) {}

    @Extension
    public static final class DescriptorImpl extends SlaveDescriptor {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Slurm job";
        }

        @Override
        public boolean isInstantiable() {
            return false;
        }
    }
}
