package io.jenkins.plugins.gpuci.engine.container;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The cards of the enclosing lease, if there is one.
 *
 * @param dockerFlags the words that pass them to Docker
 */
record LeasedDevices(List<String> dockerFlags) {
    static LeasedDevices in(Map<String, String> variables) {
        String flags = variables.getOrDefault("GPU_CI_CONTAINER_FLAGS", "").replace("'", "");
        return new LeasedDevices(
                flags.isBlank() ? List.of() : List.of(flags.strip().split(" +")));
    }

    boolean isEmpty() {
        return dockerFlags.isEmpty();
    }

    boolean areAmd() {
        return dockerFlags.contains("/dev/kfd");
    }

    List<String> flags(ContainerEngine engine, OwnArguments own) {
        List<String> flags = new ArrayList<>();
        // CUDA's images ask for every card, and get them where NVIDIA's runtime or hook sees every container.
        if (engine.podman() || !dockerFlags.contains("--gpus")) {
            flags.addAll(List.of("--env", "NVIDIA_VISIBLE_DEVICES=void"));
        }
        flags.addAll(engine.podman() ? podmanFlags(engine, own) : dockerFlags);
        return flags;
    }

    /** Podman 4 accepts {@code --gpus} and ignores it, so NVIDIA's cards go by their CDI names. */
    private List<String> podmanFlags(ContainerEngine engine, OwnArguments own) {
        List<String> flags = new ArrayList<>();
        for (String selection : valuesOf("--gpus")) {
            for (String card : selection.replaceAll("\"|device=", "").split(",")) {
                flags.addAll(List.of("--device", "nvidia.com/gpu=" + card));
            }
        }
        valuesOf("--device").forEach(file -> flags.addAll(List.of("--device", file)));
        List<String> groups = valuesOf("--group-add");
        if (engine.rootlessPodman() && !groups.isEmpty()) {
            // The host's numbers mean nothing in a user namespace, and Podman takes no other group beside this word.
            groups = own.give("--group-add") ? List.of() : List.of("keep-groups");
        }
        groups.forEach(group -> flags.addAll(List.of("--group-add", group)));
        return flags;
    }

    private List<String> valuesOf(String flag) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i < dockerFlags.size(); i++) {
            if (dockerFlags.get(i - 1).equals(flag)) {
                values.add(dockerFlags.get(i));
            }
        }
        return values;
    }
}
