package io.jenkins.plugins.gpuci.plugin.slurmagents;

import java.io.IOException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What an agent tells the controller as its process is ended. Public, as Remoting requires. */
@Restricted(NoExternalUse.class)
public interface LastWords {
    void stopping() throws IOException;

    void preempted() throws IOException;
}
