package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import java.io.IOException;
import java.util.Optional;

/**
 * A search for a file that may have any of several names. Object stores, AMD's among them, answer 403 for a file that
 * they lack, so that answer does not end the search.
 */
public final class FileNameSearch {
    private final Indexes indexes;
    private boolean forbidden;

    public FileNameSearch(Indexes indexes) {
        this.indexes = indexes;
    }

    public Optional<String> text(String url) throws IOException, InterruptedException {
        return ifPresent(() -> indexes.read(url));
    }

    public Optional<Archive> archive(String url) throws IOException, InterruptedException {
        return ifPresent(() -> indexes.describe(url));
    }

    /** Whether the server may have the file after all, and want a login for it. */
    public boolean wereForbidden() {
        return forbidden;
    }

    private <T> Optional<T> ifPresent(Work<T> guess) throws IOException, InterruptedException {
        try {
            return Optional.of(guess.run());
        } catch (NotFound | Forbidden e) {
            forbidden |= e instanceof Forbidden;
            return Optional.empty();
        }
    }
}
