package io.jenkins.plugins.gpuci.engine.cell.operation;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.io.Serializable;

/**
 * One thing that the library asks for. It is a public record, whose fields are its arguments, and it answers with plain
 * values and records of them.
 */
public interface Operation {
    /** Needs nothing but its arguments, and is quick. */
    interface Anywhere extends Operation {
        Object perform() throws GpuCiException;
    }

    /** Works on a build's files. It must be safe to repeat, since a restart of the controller begins it again. */
    interface OnAgent extends Operation, Serializable {
        Object perform(BuildSite site) throws IOException, InterruptedException;
    }
}
