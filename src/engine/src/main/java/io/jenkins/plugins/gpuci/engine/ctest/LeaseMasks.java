package io.jenkins.plugins.gpuci.engine.ctest;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.gpu.VisibleDevices;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.visibility.LeaseEnvironment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How to narrow a lease to some of its cards. It is read from the build's variables, which a container has renumbered.
 *
 * @param picked the variables that name each card, with those names
 * @param counted the variables that number the cards which another mask has left
 */
public record LeaseMasks(Map<String, List<String>> picked, List<String> counted) {
    /** Empty outside a lease. */
    public static Optional<LeaseMasks> in(Host host) throws GpuCiException {
        List<String> cards = entries(host, LeaseEnvironment.DEVICES);
        if (cards.isEmpty()) {
            return Optional.empty();
        }
        List<String> naming = List.of(VisibleDevices.CUDA);
        List<String> counted = List.of();
        if (isAmd(host)) {
            List<String> hip = entries(host, VisibleDevices.HIP);
            List<String> likeHip = Stream.of(VisibleDevices.HIP, "GPU_DEVICE_ORDINAL", VisibleDevices.CUDA)
                    .filter(mask -> entries(host, mask).equals(hip))
                    .toList();
            boolean underRocr = containerFlags(host).contains("--device");
            naming = underRocr ? List.of(VisibleDevices.ROCR) : likeHip;
            counted = underRocr ? likeHip : List.of();
        }
        Map<String, List<String>> picked = new TreeMap<>(Map.of(LeaseEnvironment.DEVICES, cards));
        for (String mask : naming) {
            if (entries(host, mask).size() != cards.size()) {
                throw new GpuCiException("testsPerCard cannot tell the lease's " + cards.size() + " cards apart, as "
                        + mask + " was changed to '" + host.variable(mask).orElse("")
                        + "'. Leave it as the lease set it.");
            }
            picked.put(mask, entries(host, mask));
        }
        return Optional.of(new LeaseMasks(picked, counted));
    }

    static boolean isAmd(Host host) {
        return host.variable(LeaseEnvironment.DEVICES).isPresent()
                && !containerFlags(host).startsWith("--gpus");
    }

    public int cards() {
        return picked.get(LeaseEnvironment.DEVICES).size();
    }

    private static String containerFlags(Host host) {
        return host.variable("GPU_CI_CONTAINER_FLAGS").orElse("");
    }

    private static List<String> entries(Host host, String variable) {
        return host.variable(variable).filter(value -> !value.isEmpty()).stream()
                .flatMap(value -> Stream.of(value.split(",")))
                .toList();
    }
}
