package io.jenkins.plugins.gpuci.engine.gpu;

import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How a process on the agent reaches a card.
 *
 * @param selector its entry in the vendor's {@code *_VISIBLE_DEVICES} mask
 * @param deviceFiles what a container must be given, where the runtime does not work that out
 * @param groups the numeric groups that own those files
 */
public record Access(String selector, List<String> deviceFiles, List<Integer> groups) implements Serializable {
    private static final Pattern DEVICE_FILE = Pattern.compile("/dev/(kfd|dri/renderD\\d{1,5})");

    public Access {
        selector = Reported.token(selector);
        deviceFiles = Reported.list(deviceFiles);
        groups = Reported.list(groups);
        if (!deviceFiles.stream().allMatch(DEVICE_FILE.asMatchPredicate())) {
            throw new IllegalArgumentException("A card's device file is not a GPU's");
        }
    }

    public static Access by(String selector) {
        return new Access(selector, List.of(), List.of());
    }
}
