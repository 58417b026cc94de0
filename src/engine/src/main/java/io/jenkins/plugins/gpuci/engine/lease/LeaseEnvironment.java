package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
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

    /** Jenkins removes a variable that is set to nothing, and no mask shows every card. */
    private static final String NO_CARD = "-1";

    private LeaseEnvironment() {}

    /** @param cards one or more, of one vendor */
    public static Map<String, String> of(List<Card> cards) {
        Card first = cards.get(0);
        boolean nvidia = first.vendor() == Vendor.NVIDIA;
        boolean hasRocr = !first.access().deviceFiles().isEmpty();
        String selectors = join(cards.stream().map(card -> card.access().selector()), ",");
        // HIP and OpenCL number the cards that ROCR has left, so their masks must let all of those through.
        String ordinals = hasRocr ? join(IntStream.range(0, cards.size()).mapToObj(Integer::toString), ",") : selectors;

        Map<String, String> variables = new TreeMap<>();
        variables.put(VisibleDevices.CUDA, nvidia ? selectors : NO_CARD);
        variables.put(VisibleDevices.ROCR, nvidia ? NO_CARD : selectors);
        variables.put(VisibleDevices.HIP, nvidia ? NO_CARD : ordinals);
        variables.put("GPU_DEVICE_ORDINAL", nvidia ? NO_CARD : ordinals);
        variables.put(DEVICES, join(cards.stream().map(Card::id), ","));
        variables.put("GPU_CI_ARCHITECTURES", architectures(cards));
        variables.put("GPU_CI_CONTAINER_FLAGS", nvidia ? nvidiaFlags(selectors) : amdFlags(cards));
        return variables;
    }

    /** One line for a build's log. */
    public static String describe(List<Card> cards) {
        return join(cards.stream().map(card -> card.displayName() + " (" + card.id() + ")"), ", ");
    }

    /** As {@code CMAKE_CUDA_ARCHITECTURES} and {@code CMAKE_HIP_ARCHITECTURES} take them. */
    private static String architectures(List<Card> cards) {
        return join(cards.stream().map(Card::arch).filter(Objects::nonNull).map(a -> a.replace("sm_", "")), ";");
    }

    /** Docker reads the value as CSV, so the double quotes must reach it. */
    private static String nvidiaFlags(String selectors) {
        return "--gpus '\"device=" + selectors + "\"'";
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
