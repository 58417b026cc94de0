package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All the tables of a report in one, whose first column tells them apart. What is unknown is an empty cell. */
final class UsageCsv {
    private static final String HEADER = "table,name,availableHours,heldHours,measuredHours,busyHours,"
            + "cards,leases,medianWaitSeconds,worstWaitSeconds\r\n";

    /** A spreadsheet takes such a cell for a formula, quoted or not, unless an apostrophe comes first. */
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

    private UsageCsv() {}

    static String of(UsageView view) {
        return HEADER
                + hours("total", List.of(view.getTotal()))
                + hours("project", view.getProjects())
                + hours("model", view.getModels())
                + view.getWaits().stream().map(UsageCsv::waits).collect(Collectors.joining())
                + hours("step", view.getSteps());
    }

    private static String hours(String table, List<HoursView> rows) {
        return rows.stream()
                .map(row -> table + "," + text(row.name) + ","
                        + numbers(
                                row.getAvailableHours(), row.getHeldHours(), row.getMeasuredHours(), row.getBusyHours())
                        + ",,,,\r\n")
                .collect(Collectors.joining());
    }

    private static String waits(WaitsView row) {
        return "wait," + text(row.label()) + ",,,,,"
                + numbers(row.cards(), row.leases(), row.getMedianSeconds(), row.getWorstSeconds()) + "\r\n";
    }

    private static String text(String value) {
        return value == null
                ? ""
                : '"' + (FORMULA.matcher(value).lookingAt() ? "'" : "") + value.replace("\"", "\"\"") + '"';
    }

    private static String numbers(Number... values) {
        return Stream.of(values)
                .map(value -> value == null
                        ? ""
                        : BigDecimal.valueOf(value.doubleValue())
                                .setScale(7, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                                .toPlainString())
                .collect(Collectors.joining(","));
    }
}
