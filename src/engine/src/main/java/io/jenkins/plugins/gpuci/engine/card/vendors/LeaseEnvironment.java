package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.OtherMasks;
import io.jenkins.plugins.gpuci.engine.card.SlurmGrant;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The variables that show a build its cards and no others. */
public final class LeaseEnvironment {

    /** Jenkins removes a variable that is set to nothing, and no mask shows every card. */
    private static final String NO_CARD = "-1";

    private LeaseEnvironment() {}

    /**
     * A variable that is set to nothing is to be removed. Where it cannot be, it does no harm empty.
     *
     * @param cards one or more, of one vendor
     */
    public static Map<String, String> of(List<Card> cards) {
        CardVendor vendor = CardVendors.of(cards.get(0));
        Map<String, String> variables = new TreeMap<>();
        if (cards.get(0).access().otherMasks() == OtherMasks.CLOSE) {
            CardVendors.ALL.stream()
                    .filter(other -> other != vendor)
                    .flatMap(other -> other.vocabulary().masks().stream())
                    .forEach(mask -> variables.put(mask, NO_CARD));
        }
        variables.putAll(vendor.masks(cards));
        SlurmGrant slurm = cards.get(0).access().slurm();
        if (slurm != null) {
            slurm.masks().forEach(mask -> variables.putIfAbsent(mask, ""));
            variables.putAll(TaskProlog.variables(slurm, cards.size(), variables));
        }
        variables.put(LeaseInEffect.DEVICES, join(cards.stream().map(Card::id), ","));
        variables.put("GPU_CI_ARCHITECTURES", architectures(cards));
        variables.put(LeaseInEffect.CONTAINER_FLAGS, join(vendor.dockerFlags(cards), " "));
        return variables;
    }

    /** The variables that hide every card that the host may have. */
    public static Map<String, String> closing(Host host) {
        Map<String, String> variables = new TreeMap<>();
        CardVendors.ALL.stream()
                .filter(vendor -> vendor.mayBeOn(host))
                .flatMap(vendor -> vendor.vocabulary().masks().stream())
                .forEach(mask -> variables.put(mask, NO_CARD));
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

    private static String join(Stream<String> values, String separator) {
        return values.distinct().collect(Collectors.joining(separator));
    }
}
