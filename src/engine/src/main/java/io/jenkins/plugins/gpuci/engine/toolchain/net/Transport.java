package io.jenkins.plugins.gpuci.engine.toolchain.net;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** One HTTP GET. The plugin replaces it to download on the controller; retries and checks stay with the caller. */
@FunctionalInterface
public interface Transport {
    /**
     * Called from several threads at once. Redirects are followed, and an error status is an answer like any other.
     *
     * @param range the value of a {@code Range} header, or empty for the whole file
     * @throws IOException if the server cannot be reached; reading the body throws it when the connection stalls
     */
    Response get(String url, String range) throws IOException, InterruptedException;

    /** @param headers with names in lower case */
    record Response(int status, Map<String, String> headers, InputStream body) implements Closeable {
        @Override
        public void close() throws IOException {
            body.close();
        }
    }
}
