package io.jenkins.plugins.gpuci.plugin.clusters.slurm;

import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Slave;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.JobFolders;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.NodeGroup;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.SlurmCommands;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.plugin.caches.SharedPaths;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import io.jenkins.plugins.gpuci.plugin.fleet.ConfiguredVariables;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import jenkins.agents.ControllerToAgentCallable;
import jenkins.model.Jenkins;

/** An ordinary agent that has Slurm's commands. They take none of its executors. */
record LoginNode(Node node, VirtualChannel channel) {
    private static final Logger LOGGER = Logger.getLogger(LoginNode.class.getName());
    private static final Duration DEADLINE = SlurmCommands.DEADLINE.plusSeconds(30);

    /** @param expression a node's name, or a label that several have */
    static LoginNode matching(String expression) throws GpuCiException {
        Label label = Jenkins.get().getLabel(expression);
        return Fleet.nodes().stream()
                .filter(node -> label != null && label.matches(node))
                .filter(node -> Leases.view().allocationOn(node.getNodeName()).isEmpty())
                .flatMap(node -> Stream.ofNullable(node.getChannel()).map(channel -> new LoginNode(node, channel)))
                .findFirst()
                .orElseThrow(
                        () -> new GpuCiException("no agent matching '" + expression + "' is online to submit jobs on"));
    }

    List<NodeGroup> nodes() throws IOException, InterruptedException {
        return call(new ListNodes(ConfiguredVariables.of(node)));
    }

    List<JobStatus> jobs(String prefix) throws IOException, InterruptedException {
        return call(new ListJobs(ConfiguredVariables.of(node), prefix));
    }

    String sbatch(List<String> arguments, JobFolders folders, String agent, String script, String secret)
            throws IOException, InterruptedException {
        return call(new Sbatch(ConfiguredVariables.of(node), List.copyOf(arguments), folders, agent, script, secret));
    }

    void cancel(List<String> ids) throws IOException, InterruptedException {
        call(new Scancel(ConfiguredVariables.of(node), ids));
    }

    String lastWords(JobFolders folders, String agent) throws IOException, InterruptedException {
        return call(new ReadLog(folders, agent));
    }

    /** With no deadline, since a workspace may be large. */
    void remove(JobFolders folders, String agent) throws IOException, InterruptedException {
        channel.call(new RemoveFolders(folders, agent));
    }

    /** In the background, since a workspace may be large. */
    void clearAbandonedCells(JobFolders folders) {
        Computer.threadPoolForRemoting.execute(() -> {
            try {
                SharedPaths.clearAbandoned(new FilePath(channel, folders.base()));
            } catch (IOException | InterruptedException e) {
                LOGGER.log(Level.WARNING, e, () -> "Could not clear the workspaces in " + folders.base());
            }
        });
    }

    /** By a rename, since a job may be starting from it. */
    void provideAgentJar(String path) throws IOException, InterruptedException {
        FilePath jar = new FilePath(channel, path);
        if (!jar.exists()) {
            FilePath partial = new FilePath(channel, path + ".partial");
            partial.copyFrom(new Slave.JnlpJar("agent.jar").getURL());
            partial.renameTo(jar);
        }
    }

    /** What the command had to say is the failure, not that it was said on an agent. */
    private <T> T call(ControllerToAgentCallable<T, Exception> call) throws IOException, InterruptedException {
        try {
            return AgentCalls.within(DEADLINE, () -> channel.call(call));
        } catch (IOException e) {
            throw e.getCause() instanceof GpuCiException said ? said : e;
        }
    }

    private static SlurmCommands commands(ConfiguredVariables variables) {
        return new SlurmCommands(Host.of(variables.overAgentsOwn()));
    }

    private record ListNodes(ConfiguredVariables variables)
            implements ControllerToAgentCallable<List<NodeGroup>, Exception> {
        @Override
        public List<NodeGroup> call() throws IOException, InterruptedException {
            return commands(variables).nodes();
        }
    }

    private record ListJobs(ConfiguredVariables variables, String prefix)
            implements ControllerToAgentCallable<List<JobStatus>, Exception> {
        @Override
        public List<JobStatus> call() throws IOException, InterruptedException {
            return commands(variables).jobs(prefix);
        }
    }

    private record Sbatch(
            ConfiguredVariables variables,
            List<String> arguments,
            JobFolders folders,
            String agent,
            String script,
            String secret)
            implements ControllerToAgentCallable<String, Exception> {
        @Override
        public String call() throws IOException, InterruptedException {
            return commands(variables).sbatch(arguments, folders, agent, script, secret);
        }

        /** Remoting prints calls in errors and thread names. */
        @Override
        public String toString() {
            return "sbatch for " + agent;
        }
    }

    private record Scancel(ConfiguredVariables variables, List<String> ids)
            implements ControllerToAgentCallable<Void, Exception> {
        @Override
        public Void call() throws IOException, InterruptedException {
            commands(variables).cancel(ids);
            return null;
        }
    }

    private record ReadLog(JobFolders folders, String agent) implements ControllerToAgentCallable<String, Exception> {
        @Override
        public String call() throws IOException {
            return folders.lastWords(agent);
        }
    }

    private record RemoveFolders(JobFolders folders, String agent)
            implements ControllerToAgentCallable<Void, IOException> {
        @Override
        public Void call() throws IOException {
            folders.remove(agent);
            return null;
        }
    }
}
