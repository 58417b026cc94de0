package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Path;

/** Empties the folder in which a parcel waits, and answers with its path. */
public record ClearParcel() implements Operation.OnAgent {
    @Override
    public String perform(BuildSite site) throws IOException {
        Path folder = ParcelArchive.at(site).folder();
        if (!site.dryRun()) {
            Folders.delete(folder);
        }
        return folder.toString();
    }
}
