package io.jenkins.plugins.gpuci.engine.gpu;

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

    Card toCard(String name) {
        String uuid = fields.get("uuid");
        return new Card(
                Vendor.NVIDIA,
                uuid,
                name,
                value("compute_cap", "\\d{1,2}\\.\\d")
                        .map(capability -> "sm_" + capability.replace(".", ""))
                        .orElse(null),
                value("memory.total", "\\d{1,9}").map(Integer::valueOf).orElse(null),
                value("driver_version", "[\\d.]+").orElse(null),
                null,
                NvidiaListing.busId(fields.get("pci.bus_id")),
                Access.by(uuid),
                fault().orElse(null));
    }

    boolean migEnabled() {
        return is("mig.mode.current", "Enabled");
    }

    private Optional<String> fault() {
        if (fields.containsValue("[GPU requires reset]") || fields.containsValue("[GPU is lost]")) {
            return Optional.of("The card needs a reset");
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
