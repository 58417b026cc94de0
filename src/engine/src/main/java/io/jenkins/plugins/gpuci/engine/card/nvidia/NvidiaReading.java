package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One card's row of {@code nvidia-smi --query-gpu}. A field that the driver lacks or cannot fill is absent. */
record NvidiaReading(Map<String, String> fields) {
    /** Every driver knows these. */
    static final List<String> BASIC_FIELDS = List.of("uuid", "pci.bus_id", "memory.total", "driver_version");

    static final List<String> NEWER_FIELDS = List.of(
            "compute_cap",
            "compute_mode",
            "mig.mode.current",
            "gpu_recovery_action",
            "remapped_rows.failure",
            "remapped_rows.pending",
            "retired_pages.pending",
            "ecc.errors.uncorrected.volatile.total");

    /** The key of a row that has no UUID. */
    static final String NO_UUID = "[N/A]";

    static final String NOT_ANSWERING = "The card does not answer the driver; reset it or reboot";

    static boolean isError(String value) {
        return value != null && value.matches("ERR!|\\[?Unknown Error]?");
    }

    /** The rows by UUID. Warnings among them are passed over. */
    static Map<String, NvidiaReading> parse(List<String> names, String output) {
        Map<String, NvidiaReading> rows = new HashMap<>();
        for (String line : output.lines().toList()) {
            String[] values = line.strip().split(", ");
            if (values.length == names.size()) {
                Map<String, String> fields = new HashMap<>();
                for (int i = 0; i < values.length; i++) {
                    fields.put(names.get(i), values[i]);
                }
                rows.put(fields.get("uuid"), new NvidiaReading(fields));
            }
        }
        return rows;
    }

    Card toCard(NvidiaListing listing) {
        return new Card(
                Vendor.NVIDIA,
                listing.uuid(),
                listing.name(),
                arch().orElse(null),
                value("memory.total", "\\d{1,9}").map(Integer::valueOf).orElse(null),
                driverVersion().orElse(null),
                null,
                busId(),
                Access.by(listing.uuid()),
                fault().orElse(null));
    }

    Optional<String> arch() {
        return value("compute_cap", "\\d{1,2}\\.\\d").map(capability -> "sm_" + capability.replace(".", ""));
    }

    Optional<String> driverVersion() {
        return value("driver_version", "[\\d.]+");
    }

    String busId() {
        return NvidiaListing.busId(fields.get("pci.bus_id"));
    }

    boolean migEnabled() {
        return is("mig.mode.current", "Enabled");
    }

    Optional<String> fault() {
        if (fields.containsValue("[GPU requires reset]") || fields.containsValue("[GPU is lost]")) {
            return Optional.of("The card needs a reset");
        }
        // Healthy cards give this error for some features, but never for their size.
        if (isError(fields.get("memory.total"))) {
            return Optional.of(NOT_ANSWERING);
        }
        if (is("remapped_rows.failure", "Yes")) {
            return Optional.of("A memory row remapping has failed; the card needs replacing");
        }
        if (is("remapped_rows.pending", "Yes") || is("retired_pages.pending", "Yes")) {
            return Optional.of("A memory repair is pending; reset the card or reboot");
        }
        if (is("compute_mode", "Prohibited")) {
            return Optional.of("Its compute mode is Prohibited");
        }
        return value("gpu_recovery_action", "(?!None$|Unknown Error$)[A-Za-z][\\w ]+")
                .map(action -> "The driver asks for the recovery action \"" + action + "\"")
                .or(() -> value("ecc.errors.uncorrected.volatile.total", "[1-9]\\d*")
                        .map(count -> "Uncorrected ECC errors since the last reset: " + count));
    }

    private boolean is(String field, String expected) {
        return expected.equals(fields.get(field));
    }

    private Optional<String> value(String field, String pattern) {
        return Optional.ofNullable(fields.get(field)).filter(value -> value.matches(pattern));
    }
}
