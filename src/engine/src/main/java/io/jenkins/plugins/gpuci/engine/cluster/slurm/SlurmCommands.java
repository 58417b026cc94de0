package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.JobRefused;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs Slurm's commands on a login node. */
public record SlurmCommands(Host host) {
    public static final Duration DEADLINE = Duration.ofMinutes(1);

    /** What {@code sbatch} says when the same job may be taken later. */
    private static final Pattern PASSING = Pattern.compile(
            "(?i)timed out|unable to contact|temporarily|zero bytes|connect|communication|munge|authentication|standby"
                    + "|MaxSubmit|GrpSubmit|partition not available|I/O error");

    private static final Pattern JOB_ID = Pattern.compile("(?m)^(\\d+)(;\\S+)?$");

    /** A person's own defaults for these commands, which could hide jobs from the listing. */
    private static final Pattern PREFERENCE = Pattern.compile("(SQUEUE|SINFO|SCANCEL)_.*");

    public List<NodeGroup> nodes() throws IOException, InterruptedException {
        return NodeGroup.parse(
                output("sinfo", List.of("--all", "--noheader", "--exact", "--format=" + NodeGroup.FORMAT)));
    }

    /** The user's jobs whose names begin so, those that have just ended too. */
    public List<JobStatus> jobs(String prefix) throws IOException, InterruptedException {
        return QueueListing.parse(
                output(
                        "squeue",
                        List.of("--me", "--all", "--states=all", "--noheader", "--format=" + QueueListing.FORMAT)),
                prefix);
    }

    /** @return the job's id */
    public String sbatch(List<String> arguments, JobFolders folders, String agent, String script, String secret)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(arguments);
        try {
            words.addAll(folders.prepare(agent, script, secret));
        } catch (IOException e) {
            throw new JobRefused("Its agent's folder cannot be made: " + e);
        }
        Command.Completed result = run("sbatch", words);
        Matcher id = JOB_ID.matcher(result.output());
        if (result.succeeded() && id.find()) {
            return id.group(1);
        }
        throw PASSING.matcher(result.output()).find()
                ? new GpuCiException(result.lastWords())
                : new JobRefused(result.lastWords());
    }

    /** A job that has ended meanwhile is no error, and one that stays is listed again. */
    public void cancel(List<String> ids) throws IOException, InterruptedException {
        run("scancel", Stream.concat(Stream.of("--quiet"), ids.stream()).toList());
    }

    private String output(String program, List<String> arguments) throws IOException, InterruptedException {
        Command.Completed result = run(program, arguments);
        if (!result.succeeded()) {
            throw new GpuCiException(program + " failed: " + result.lastWords());
        }
        return result.output();
    }

    private Command.Completed run(String program, List<String> arguments) throws IOException, InterruptedException {
        Path file = host.which(program)
                .orElseThrow(() -> new GpuCiException(program + " is not on the PATH of the agent that submits jobs"));
        Map<String, String> variables = new HashMap<>(host.environment());
        variables.keySet().removeIf(PREFERENCE.asMatchPredicate());
        variables.put("SLURM_TIME_FORMAT", "%s");
        return new Command(file.toString(), arguments, variables, DEADLINE).run();
    }
}
