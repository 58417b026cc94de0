package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The arguments of {@code withGpu} and {@code gpuNode}, as a Jenkinsfile gives them.
 *
 * @param label null for any card
 * @param timeout 0 for no limit
 */
public record LeaseArguments(String label, int count, int timeout, TimeUnit unit) {
    private static final List<String> NAMES = List.of("label", "count", "timeout", "unit");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,10}(\\.\\d{1,20})?");

    /** A null value counts as not given. Numbers may come as text, as a build's parameters do. */
    public static LeaseArguments read(String step, Map<String, ?> given) throws GpuCiException {
        Options.requireKnown(step, given.keySet(), NAMES);
        String label = text(given, "label", "");
        String count = text(given, "count", "1");
        String timeout = text(given, "timeout", "0");
        TimeUnit unit = unit(step, text(given, "unit", "minutes"));
        if (!isNumber(count) || !isWhole(new BigDecimal(count))) {
            throw new GpuCiException(step + " needs a whole number of cards as 'count', not " + quoted(count));
        }
        if (!isNumber(timeout) || new BigDecimal(timeout).signum() < 0) {
            throw new GpuCiException(
                    step + " needs a number as 'timeout': 0, for no limit, or more, not " + quoted(timeout));
        }
        BigDecimal time = new BigDecimal(timeout);
        boolean whole = isWhole(time);
        LeaseArguments arguments = new LeaseArguments(
                label.isEmpty() ? null : label,
                new BigDecimal(count).intValue(),
                whole ? time.intValue() : (int) Math.ceil(time.doubleValue() * unit.toNanos(1) / 1e9),
                whole ? unit : TimeUnit.SECONDS);
        arguments.need();
        return arguments;
    }

    public Need need() throws GpuCiException {
        return Need.of(label, count);
    }

    /** Zero for no limit. */
    public Duration patience() {
        return Duration.of(timeout, unit.toChronoUnit());
    }

    private static TimeUnit unit(String step, String name) throws GpuCiException {
        return Arrays.stream(TimeUnit.values())
                .filter(unit ->
                        unit.name().equalsIgnoreCase(name) || unit.name().equalsIgnoreCase(name + "s"))
                .findFirst()
                .orElseThrow(() ->
                        new GpuCiException(step + " needs SECONDS, MINUTES or HOURS as 'unit', not " + quoted(name)));
    }

    private static String text(Map<String, ?> given, String name, String fallback) {
        return Objects.toString(given.get(name), fallback).strip();
    }

    private static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches() && Math.abs(Double.parseDouble(text)) <= Integer.MAX_VALUE;
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }

    private static String quoted(String text) {
        return text.isEmpty() ? "an empty text" : "'" + text + "'";
    }
}
