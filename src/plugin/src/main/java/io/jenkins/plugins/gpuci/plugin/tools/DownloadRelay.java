package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.remoting.RemoteInputStream;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import java.io.IOException;
import java.io.Serializable;
import java.util.TreeMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What an agent with no route out may ask of the controller during an install. Public, as Remoting requires. */
@Restricted(NoExternalUse.class)
public interface DownloadRelay {
    /** See {@link Transport#get}. */
    Answer get(String url, String range) throws IOException;

    record Answer(int status, TreeMap<String, String> headers, RemoteInputStream body) implements Serializable {}

    static Transport asTransport(DownloadRelay downloads) {
        return (url, range) -> {
            Answer answer = downloads.get(url, range);
            return new Transport.Response(answer.status(), answer.headers(), answer.body());
        };
    }
}
