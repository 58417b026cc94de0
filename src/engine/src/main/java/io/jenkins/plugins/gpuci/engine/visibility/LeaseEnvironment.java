package io.jenkins.plugins.gpuci.engine.visibility;

import io.jenkins.plugins.gpuci.engine.gpu.Access;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.OtherMasks;
import io.jenkins.plugins.gpuci.engine.gpu.Trait;
import io.jenkins.plugins.gpuci.engine.gpu.Vendor;
import io.jenkins.plugins.gpuci.engine.gpu.VisibleDevices;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The variables that show a build its cards and no others. */
public final class LeaseEnvironment {
    public static final String DEVICES = "GPU_CI_DEVICES";

    private static final String AMD_OPENCL_MASK = "GPU_DEVICE_ORDINAL";

    /** Jenkins removes a variable that is set to nothing, and no mask shows every card. */
    private static final String NO_CARD = "-1";

    private LeaseEnvironment() {}

    /** @param cards one or more, of one vendor */
    public static Map<String, String> of(List<Card> cards) {
        Card first = cards.get(0);
        boolean nvidia = first.vendor() == Vendor.NVIDIA;
        String selectors = join(cards.stream().map(card -> card.access().selector()), ",");
        Map<String, String> variables =
                new TreeMap<>(nvidia ? nvidiaMasks(first, selectors) : amdMasks(cards, selectors));
        variables.put(DEVICES, join(cards.stream().map(Card::id), ","));
        variables.put("GPU_CI_ARCHITECTURES", architectures(cards));
        variables.put("GPU_CI_CONTAINER_FLAGS", nvidia ? nvidiaFlags(first, selectors) : amdFlags(cards));
        return variables;
    }

    private static Map<String, String> nvidiaMasks(Card card, String selectors) {
        Map<String, String> masks = new TreeMap<>(Map.of(VisibleDevices.CUDA, selectors));
        if (card.access().otherMasks() == OtherMasks.CLOSE) {
            Stream.of(VisibleDevices.ROCR, VisibleDevices.HIP, AMD_OPENCL_MASK)
                    .forEach(mask -> masks.put(mask, NO_CARD));
        }
        return masks;
    }

    private static Map<String, String> amdMasks(List<Card> cards, String selectors) {
        Access access = cards.get(0).access();
        Map<String, String> masks = new TreeMap<>();
        String ordinals = selectors;
        // Windows has neither device files nor ROCR.
        if (!access.deviceFiles().isEmpty()) {
            masks.put(VisibleDevices.ROCR, selectors);
            // HIP and OpenCL number the cards that ROCR has left, so their masks must let all of those through.
            ordinals = join(IntStream.range(0, cards.size()).mapToObj(Integer::toString), ",");
        }
        masks.put(VisibleDevices.HIP, ordinals);
        masks.put(AMD_OPENCL_MASK, ordinals);
        if (access.otherMasks() != OtherMasks.LEAVE) {
            masks.put(VisibleDevices.CUDA, access.otherMasks() == OtherMasks.CLOSE ? NO_CARD : ordinals);
        }
        return masks;
    }

    /** One line for a build's log. */
    public static String describe(List<Card> cards) {
        return join(cards.stream().map(card -> card.displayName() + " (" + card.id() + ")"), ", ");
    }

    /** As {@code CMAKE_CUDA_ARCHITECTURES} and {@code CMAKE_HIP_ARCHITECTURES} take them. */
    private static String architectures(List<Card> cards) {
        return join(cards.stream().map(Card::arch).filter(Objects::nonNull).map(a -> a.replace("sm_", "")), ";");
    }

    /** Docker reads the value as CSV, so the double quotes must reach it. A Jetson refuses that flag alone. */
    private static String nvidiaFlags(Card card, String selectors) {
        return "--gpus '\"device=" + selectors + "\"'" + (card.has(Trait.JETSON) ? " --runtime nvidia" : "");
    }

    private static String amdFlags(List<Card> cards) {
        Stream<String> devices = cards.stream()
                .flatMap(card -> card.access().deviceFiles().stream())
                .map(file -> "--device " + file);
        Stream<String> groups =
                cards.stream().flatMap(card -> card.access().groups().stream()).map(group -> "--group-add " + group);
        return join(Stream.concat(devices, groups), " ");
    }

    private static String join(Stream<String> values, String separator) {
        return values.distinct().collect(Collectors.joining(separator));
    }
}
