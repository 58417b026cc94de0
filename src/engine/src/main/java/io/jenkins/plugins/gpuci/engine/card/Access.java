package io.jenkins.plugins.gpuci.engine.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * How a process on the agent reaches a card.
 *
 * @param selector its entry in the vendor's {@code *_VISIBLE_DEVICES} mask
 * @param deviceFiles what a container must be given, where the runtime does not work that out
 * @param groups the numeric groups that own those files
 * @param otherMasks null in a lease that was saved without it
 * @param slurm null unless the agent runs in a Slurm job
 */
public record Access(
        String selector,
        List<String> deviceFiles,
        List<Integer> groups,
        OtherMasks otherMasks,
        @JsonInclude(JsonInclude.Include.NON_NULL) SlurmGrant slurm)
        implements Serializable {
    private static final Pattern DEVICE_FILE = Pattern.compile("/dev/(kfd|dxg|dri/renderD\\d{1,5})");

    public Access {
        selector = ReportLimits.token(selector);
        deviceFiles = ReportLimits.list(deviceFiles);
        groups = ReportLimits.list(groups);
        otherMasks = Objects.requireNonNullElse(otherMasks, OtherMasks.CLOSE);
        if (!deviceFiles.stream().allMatch(DEVICE_FILE.asMatchPredicate())) {
            throw new IllegalArgumentException("A card's device file is not a GPU's");
        }
    }

    public Access(String selector, List<String> deviceFiles, List<Integer> groups) {
        this(selector, deviceFiles, groups, OtherMasks.CLOSE, null);
    }

    public static Access by(String selector) {
        return new Access(selector, List.of(), List.of());
    }
}
