package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.remoting.RemoteInputStream;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import java.io.IOException;
import java.io.Serializable;
import java.net.HttpURLConnection;
import java.util.TreeMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What an agent may ask of the controller during an install. Public, as Remoting requires. */
@Restricted(NoExternalUse.class)
public interface DownloadRelay {
    /** Whether the agent is to leave this address to the controller. */
    boolean takes(String url) throws IOException;

    /** See {@link Transport#get}. */
    Answer get(String url, String range) throws IOException;

    record Answer(int status, TreeMap<String, String> headers, RemoteInputStream body) implements Serializable {}

    static Transport asTransport(DownloadRelay downloads, Transport direct) {
        return (url, range) -> {
            if (!downloads.takes(url)) {
                Transport.Response response = direct.get(url, range);
                // A mirror that is reached directly may redirect to a server behind the proxy.
                if (response.status() != HttpURLConnection.HTTP_PROXY_AUTH) {
                    return response;
                }
                response.close();
            }
            Answer answer = downloads.get(url, range);
            return new Transport.Response(answer.status(), answer.headers(), answer.body());
        };
    }
}
