package io.jenkins.plugins.gpuci.engine.host.process;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The word in a process's variables that tells which lease started it, however far it has detached itself. */
public final class LeaseMark {
    /** Holds the marks of all the leases around a process, outermost first, with commas between. */
    public static final String VARIABLE = "GPU_CI_LEASES";

    private LeaseMark() {}

    /** @param leaseId unique among all the leases that a machine may see, whoever grants them */
    public static String of(String leaseId) {
        UUID digest = UUID.nameUUIDFromBytes(leaseId.getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits(digest.getMostSignificantBits());
    }

    /** The variable's value inside a lease, given its value outside, which may be null. */
    public static String adding(String mark, String inherited) {
        return Stream.concat(split(inherited), Stream.of(mark)).distinct().collect(Collectors.joining(","));
    }

    public static List<String> in(Map<String, String> environment) {
        return split(environment.get(VARIABLE)).toList();
    }

    private static Stream<String> split(String value) {
        return Stream.ofNullable(value)
                .flatMap(marks -> Arrays.stream(marks.split(",")))
                .map(String::strip)
                .filter(mark -> !mark.isEmpty());
    }
}
