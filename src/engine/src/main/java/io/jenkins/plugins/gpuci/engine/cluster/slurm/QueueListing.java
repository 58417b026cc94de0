package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code squeue}. */
final class QueueListing {
    static final String FORMAT = "%j|%i|%T|%S|%e|%N|%r";

    private static final Pattern LINE =
            Pattern.compile("([\\w-]+)\\|(\\d+)\\|(\\w+)\\|([^|]*)\\|([^|]*)\\|([^|]*)\\|(.*)");

    /** Reasons that no job's ending can remove. */
    private static final Pattern HOPELESS = Pattern.compile(
            "PartitionTimeLimit|BadConstraints|Invalid(Account|QOS)|(QOS|Assoc)(Max\\w+Per(Job|Node)|Min)\\w*");

    private static final Map<String, Ending> ENDINGS = Map.of(
            "COMPLETED", Ending.COMPLETED,
            "CANCELLED", Ending.CANCELLED,
            "FAILED", Ending.FAILED,
            "PREEMPTED", Ending.PREEMPTED,
            "NODE_FAIL", Ending.NODE_FAILED,
            "BOOT_FAIL", Ending.NODE_FAILED,
            "TIMEOUT", Ending.TIME_LIMIT,
            "DEADLINE", Ending.TIME_LIMIT,
            "OUT_OF_MEMORY", Ending.OUT_OF_MEMORY);

    private QueueListing() {}

    static List<JobStatus> parse(String output, String prefix) {
        return output.lines()
                .map(line -> LINE.matcher(line.strip()))
                .filter(line -> line.matches() && line.group(1).startsWith(prefix))
                .map(QueueListing::status)
                .toList();
    }

    private static JobStatus status(Matcher line) {
        String word = line.group(3);
        String node = line.group(6);
        String reason = line.group(7).equals("None") ? "" : line.group(7);
        JobState state =
                switch (word) {
                    case "RUNNING", "RESIZING", "SIGNALING", "STOPPED", "SUSPENDED" -> JobState.RUNNING;
                    case "COMPLETING", "STAGE_OUT" -> JobState.ENDING;
                    default -> ENDINGS.containsKey(word) ? JobState.ENDED : JobState.PENDING;
                };
        Ending ending = ENDINGS.get(word);
        if (word.equals("SUSPENDED")) {
            // Some sites pre-empt that way, and a frozen agent is as good as gone.
            ending = Ending.PREEMPTED;
        } else if (state == JobState.PENDING && HOPELESS.matcher(reason).matches()) {
            ending = Ending.IMPOSSIBLE;
        }
        // Before a job starts or ends, those times are forecasts.
        long start = word.equals("PENDING") ? 0 : millis(line.group(4));
        long end = state == JobState.ENDING || state == JobState.ENDED ? millis(line.group(5)) : 0;
        return new JobStatus(line.group(1), line.group(2), state, reason, node, start, end, ending);
    }

    private static long millis(String seconds) {
        return seconds.matches("\\d{1,12}") ? Long.parseLong(seconds) * 1000 : 0;
    }
}
