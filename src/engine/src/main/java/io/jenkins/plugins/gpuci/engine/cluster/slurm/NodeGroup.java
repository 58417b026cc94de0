package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One line of {@code sinfo}: nodes of a partition that have the same resources.
 *
 * @param partition with a final {@code *} if it is the default
 * @param hosts in Slurm's short form, such as {@code gpu[01-16]}
 * @param cards how many of each GRES type a node has. Cards with no type are under the empty one.
 * @param timeLimit the partition's, or null if it has none
 */
public record NodeGroup(
        String partition, String hosts, int nodes, Map<String, Integer> cards, Set<String> features, Duration timeLimit)
        implements Serializable {
    static final String FORMAT = "%P|%N|%D|%l|%G|%f";

    private static final Pattern LINE = Pattern.compile("([^|]+)\\|([^|]+)\\|(\\d{1,7})\\|([^|]*)\\|([^|]*)\\|(.*)");
    private static final Pattern GPU = Pattern.compile("(?:^|,)gpu(?::([^:,(]+))?:(\\d{1,4})(?=[,(]|$)");
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,5})-)?(?:(\\d{1,2}):)?(\\d{1,2}):(\\d{2})");

    /** Other lines, such as a site's warnings, are passed over. */
    static List<NodeGroup> parse(String output) {
        return output.lines()
                .map(line -> LINE.matcher(line.strip()))
                .filter(Matcher::matches)
                .map(line -> new NodeGroup(
                        line.group(1),
                        line.group(2),
                        Integer.parseInt(line.group(3)),
                        cardsIn(line.group(5)),
                        Set.copyOf(
                                List.of(line.group(6).toLowerCase(Locale.ROOT).split(","))),
                        timeIn(line.group(4))))
                .toList();
    }

    /** @param partitions names with commas between them, or null for the default */
    boolean isIn(String partitions) {
        return partitions == null
                ? partition.endsWith("*")
                : Texts.items(partitions).anyMatch(name -> partition.equals(name) || partition.equals(name + "*"));
    }

    /** Whether a declared type names the cards of one of its GRES types. Where they have no type, a feature may. */
    boolean isNamed(String gresType, String declared) {
        return declared.equalsIgnoreCase(gresType)
                || gresType.isEmpty() && features.contains(declared.toLowerCase(Locale.ROOT));
    }

    private static Map<String, Integer> cardsIn(String gres) {
        return GPU.matcher(gres)
                .results()
                .collect(Collectors.toMap(
                        gpu -> Objects.requireNonNullElse(gpu.group(1), ""),
                        gpu -> Integer.valueOf(gpu.group(2)),
                        Integer::sum,
                        TreeMap::new));
    }

    private static Duration timeIn(String limit) {
        Matcher time = TIME.matcher(limit);
        return time.matches()
                ? Duration.ofDays(number(time.group(1)))
                        .plusHours(number(time.group(2)))
                        .plusMinutes(number(time.group(3)))
                : null;
    }

    private static int number(String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
