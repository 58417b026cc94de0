package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.model.Computer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The one way to give up on an agent. The call is left to finish there: Remoting passes an interrupt on to the agent's
 * thread, and a class whose loading is interrupted cannot be used until the agent reconnects.
 */
@Restricted(NoExternalUse.class)
public final class AgentCalls {
    private AgentCalls() {}

    /** @throws IOException if the call fails, or has not answered within the limit */
    public static <T> T within(Duration limit, Callable<T> call) throws IOException, InterruptedException {
        FutureTask<T> answer = new FutureTask<>(call);
        Computer.threadPoolForRemoting.execute(answer);
        try {
            return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException("The call to the agent failed", e.getCause());
        } catch (TimeoutException e) {
            throw new IOException("The agent did not answer in time", e);
        }
    }
}
