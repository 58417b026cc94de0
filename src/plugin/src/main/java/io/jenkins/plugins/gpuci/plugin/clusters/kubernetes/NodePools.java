package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Quantity;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.cluster.CardDescription;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cluster's kinds of node, and the labels that select each. */
final class NodePools {
    private static final String NVIDIA = "nvidia.com/";
    private static final String PRODUCT = NVIDIA + "gpu.product";
    private static final String MEMORY = NVIDIA + "gpu.memory";
    private static final String MAJOR = NVIDIA + "gpu.compute.major";
    private static final String MINOR = NVIDIA + "gpu.compute.minor";
    private static final String REPLICAS = NVIDIA + "gpu.replicas";
    private static final List<String> DRIVER =
            List.of(NVIDIA + "cuda.driver-version.major", NVIDIA + "cuda.driver.major");
    private static final Pattern MODEL = Pattern.compile("(.*?)(?:-MIG-(.*?))?(?:-SHARED)?");

    private final Map<NodeKind, Integer> counts = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> selectors = new HashMap<>();
    private final Set<String> problems = new LinkedHashSet<>();

    /** @param declared by type: a node selector such as {@code pool=mi210}, or else only a name */
    NodePools(List<Node> nodes, Map<String, Card> declared) {
        Set<String> seen = new HashSet<>();
        for (Node node : nodes) {
            Map<String, String> labels = node.getMetadata().getLabels();
            for (Vendor vendor : Vendor.values()) {
                int cards = cardsOn(node, vendor);
                Optional<String> type = declared.keySet().stream()
                        .filter(each -> declared.get(each).vendor() == vendor && selects(selectorIn(each), labels))
                        .max(Comparator.comparingInt(each -> selectorIn(each).size()));
                // A declaration that names no labels is for the nodes whose own labels say nothing.
                boolean isNamed =
                        type.filter(each -> !selectorIn(each).isEmpty()).isPresent();
                if (cards == 0 || !isNamed && vendor == Vendor.NVIDIA && addAsLabelled(labels, cards)) {
                    continue;
                }
                type.ifPresent(seen::add);
                type.ifPresentOrElse(
                        each -> add(each, declared.get(each), cards, 1, selectorIn(each)),
                        () -> problems.add(
                                "Some of its nodes have " + resourceOf(vendor) + ", and no labels that say which"
                                        + " cards those are. Declare them, or they are not used."));
            }
        }
        // An autoscaler may start such nodes.
        declared.forEach((type, card) -> {
            if (!seen.contains(type)) {
                add(type, card, NodeKind.USUAL_MOST_PER_NODE, 0, selectorIn(type));
            }
        });
    }

    static String resourceOf(Vendor vendor) {
        return vendor.id() + ".com/gpu";
    }

    /** Reads {@code key=value,other=value}, as the kubernetes plugin does. */
    static Map<String, String> selectorIn(@CheckForNull String text) {
        return Stream.of(Util.fixNull(text).split(","))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0].strip(), pair -> pair[1].strip(), (first, last) -> last));
    }

    static boolean selects(Map<String, String> selector, Map<String, String> labels) {
        return labels.entrySet().containsAll(selector.entrySet());
    }

    List<NodeKind> kinds() {
        return counts.entrySet().stream()
                .map(each -> each.getKey().on(each.getValue()))
                .toList();
    }

    List<String> problems() {
        return List.copyOf(problems);
    }

    Map<String, String> selectorOf(NodeKind kind) {
        return selectors.get(kind.name());
    }

    private static int cardsOn(Node node, Vendor vendor) {
        Quantity cards = node.getStatus().getAllocatable().get(resourceOf(vendor));
        return cards == null
                ? 0
                : cards.getNumericalAmount()
                        .min(BigDecimal.valueOf(Need.COUNT_LIMIT))
                        .intValue();
    }

    /** @return false if NVIDIA's feature discovery has not described the node */
    private boolean addAsLabelled(Map<String, String> labels, int cards) {
        String driver = DRIVER.stream().filter(labels::containsKey).findFirst().orElse(DRIVER.get(0));
        List<String> keys = List.of(PRODUCT, MEMORY, MAJOR, MINOR, driver);
        Matcher model = MODEL.matcher(labels.getOrDefault(PRODUCT, ""));
        if (!labels.keySet().containsAll(keys) || !model.matches()) {
            return false;
        }
        Card card;
        try {
            card = CardDescription.read(
                    model.group(1).replace('-', ' '),
                    "sm_" + labels.get(MAJOR) + labels.get(MINOR),
                    labels.get(MEMORY) + "M",
                    labels.get(driver));
        } catch (GpuCiException unreadable) {
            return false;
        }
        // Two shares of time may be of one card, and CUDA shows a process only one slice.
        boolean isDivided =
                model.group(2) != null || labels.getOrDefault(REPLICAS, "1").matches("[2-9]|\\d{2,}");
        add(
                labels.get(PRODUCT) + "/" + labels.get(driver),
                CardDescription.sliced(card, model.group(2)),
                isDivided ? 1 : cards,
                1,
                Map.of(PRODUCT, labels.get(PRODUCT), driver, labels.get(driver)));
        return true;
    }

    private void add(String name, Card card, int perNode, int nodes, Map<String, String> selector) {
        counts.merge(new NodeKind(name, card, perNode, 0), nodes, Integer::sum);
        selectors.put(name, selector);
    }
}
