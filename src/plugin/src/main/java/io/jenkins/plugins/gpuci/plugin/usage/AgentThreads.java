package io.jenkins.plugins.gpuci.plugin.usage;

import hudson.remoting.Channel;
import io.jenkins.plugins.gpuci.engine.card.watch.CardWatches;
import java.io.IOException;

/** What goes on in an agent's process between calls: its sampler and its watches. Nobody could stop them later. */
final class AgentThreads {
    private static final Channel.Listener STOP_AT_CLOSE = new Channel.Listener() {
        @Override
        public void onClosed(Channel channel, IOException cause) {
            stop();
        }
    };

    private AgentThreads() {}

    /** For a call that has started one. */
    static void stopWithTheChannel() {
        // The built-in node has no channel.
        Channel channel = Channel.current();
        if (channel != null) {
            channel.removeListener(STOP_AT_CLOSE);
            channel.addListener(STOP_AT_CLOSE);
            if (channel.isClosingOrClosed()) {
                stop();
            }
        }
    }

    static void stop() {
        SamplerCall.SAMPLER.stop();
        CardWatches.forgetAll();
    }
}
