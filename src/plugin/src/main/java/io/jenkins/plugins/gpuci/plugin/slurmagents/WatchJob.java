package io.jenkins.plugins.gpuci.plugin.slurmagents;

import io.jenkins.plugins.gpuci.engine.card.SlurmJob;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.agents.ControllerToAgentCallable;

/**
 * Finds an agent's job, or null, and has the agent say when it is ended. Slurm ends a job with SIGTERM, and only word of that
 * tells its end from a broken connection.
 */
record WatchJob(LastWords controller) implements ControllerToAgentCallable<SlurmJob, InterruptedException> {
    /** A controller that does not answer must not keep the agent from exiting. */
    private static final long LAST_WORDS_MILLIS = 8000;

    @Override
    public SlurmJob call() throws InterruptedException {
        Host host = Host.current();
        SlurmJob job = SlurmJob.around(host).orElse(null);
        if (job != null) {
            Thread telling = new Thread(() -> tell(job, host), "gpu-ci: the end of Slurm job " + job.id());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> runBriefly(telling)));
        }
        return job;
    }

    private void tell(SlurmJob job, Host host) {
        try {
            // First, since SIGKILL may come before Slurm has answered.
            controller.stopping();
            if (job.isPreempted(host)) {
                controller.preempted();
            }
        } catch (IOException | InterruptedException e) {
            Logger.getLogger(WatchJob.class.getName()).log(Level.FINE, "This connection has closed since", e);
        }
    }

    private static void runBriefly(Thread thread) {
        thread.start();
        try {
            thread.join(LAST_WORDS_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Remoting asks for this, and the exported object cannot answer before it is sent. */
    @Override
    public String toString() {
        return "Watch the Slurm job";
    }
}
