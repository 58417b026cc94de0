package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * How a cluster's jobs are submitted. What is not set is null.
 *
 * @param partition for jobs with cards
 * @param cpuPartition for those without
 * @param memoryPerCard in MiB
 * @param options the site's own, which come after those that they may replace
 */
public record Submission(
        String partition,
        String cpuPartition,
        String account,
        Integer cpusPerCard,
        Integer memoryPerCard,
        List<String> options) {
    private static final String EXCLUDE = "--exclude=";

    /** For {@code sbatch}. Each is one word, so nothing in them is read by a shell or as a directive. */
    public List<String> arguments(Order order, SlurmNodes all) {
        int cards = order.choice().cards();
        int shares = Math.max(1, cards);
        String chosen = cards == 0 && cpuPartition != null ? cpuPartition : partition;
        SlurmNodes nodes = all.in(chosen);
        List<String> words = new ArrayList<>();
        // The login agent's variables are its own, and may be secrets.
        words.add("--export=NONE");
        add(words, "partition", chosen);
        add(words, "account", account);
        add(words, "cpus-per-task", cpusPerCard == null ? null : cpusPerCard * shares);
        add(words, "mem", memoryPerCard == null ? null : memoryPerCard * shares + "M");
        add(
                words,
                "time",
                order.timeLimit() == null
                        ? null
                        : nodes.allowed(order.timeLimit()).toMinutes());

        List<String> excluded = new ArrayList<>(new TreeSet<>(order.avoided()));
        for (String option : options) {
            if (option.startsWith(EXCLUDE)) {
                excluded.add(option.substring(EXCLUDE.length()));
            } else {
                words.add(option);
            }
        }
        add(words, "account", order.billing().account());
        add(words, "qos", order.billing().qos());
        add(words, "gres", cards == 0 ? null : nodes.gresFor(order.choice(), excluded));
        add(words, "exclude", excluded.isEmpty() ? null : String.join(",", excluded));
        add(words, "job-name", order.agent());
        add(words, "comment", ReportLimits.text(order.build()));
        // A requeued job would come back minutes later, with other cards, to a build that has moved on.
        words.addAll(List.of("--nodes=1", "--no-requeue", "--parsable"));
        return words;
    }

    private static void add(List<String> words, String option, Object value) {
        if (value != null) {
            words.add("--" + option + "=" + value);
        }
    }
}
