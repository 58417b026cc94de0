package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the tables of labels.md against the labels that machines get. */
class LabelReferenceTest {
    private static final Pattern THRESHOLDS = Pattern.compile("N is (\\d+(?:(?:, | or )\\d+)*)");

    @Test
    void everyLabelThatAMachineGetsIsListed() throws IOException {
        List<String> listed = listed();
        assertThat(given()).isNotEmpty().allMatch(label -> listed.stream().anyMatch(label::matches));
    }

    @Test
    void everyListedLabelIsGivenToSomeMachine() throws IOException {
        Set<String> given = given();
        assertThat(listed()).isNotEmpty().allMatch(pattern -> given.stream().anyMatch(label -> label.matches(pattern)));
    }

    /** A pattern for each label in the first column, and for each threshold where its row lists them. */
    private static List<String> listed() throws IOException {
        return Files.readString(Checkout.root().resolve("docs/reference/labels.md"))
                .split("## Of a GPU|## In a lease")[1]
                .lines()
                .filter(line -> line.startsWith("| `"))
                .flatMap(row -> Stream.of(
                                row.split("\\|")[1].replaceAll("[` ]", "").split(","))
                        .flatMap(label -> patterns(label, row)))
                .toList();
    }

    private static Stream<String> patterns(String label, String row) {
        Matcher thresholds = THRESHOLDS.matcher(row);
        return thresholds.find()
                ? Stream.of(thresholds.group(1).split("\\D+")).map(n -> label.replace("N", n))
                : Stream.of(label.replace("MODEL", "some-model")
                        .replace("VERSION", "[0-9.]+")
                        .replace("N", "[0-9a-f]+"));
    }

    /** Sweeps every architecture, size and count, so that no threshold can lie between two machines. */
    private static Set<String> given() {
        List<Card> cards = new ArrayList<>();
        for (int n = 30; n <= 200; n++) {
            cards.add(card(Vendor.NVIDIA, "sm_" + n, 1, null));
        }
        for (int gigabytes = 1; gigabytes <= 1024; gigabytes++) {
            cards.add(card(Vendor.AMD, "gfx90a", gigabytes, null));
        }
        cards.add(card(Vendor.NVIDIA, "sm_90", 40, "3g.40gb"));
        Stream.of(Trait.values()).forEach(trait -> cards.add(cards.get(0).with(trait)));

        Set<String> labels = new TreeSet<>();
        cards.forEach(card -> labels.addAll(machine(Os.LINUX, List.of(card))));
        for (Os os : Os.values()) {
            labels.addAll(machine(os, cards.subList(0, 128)));
        }
        return labels;
    }

    private static Card card(Vendor vendor, String arch, int gigabytes, String migProfile) {
        String id = arch + "-" + gigabytes;
        return new Card(
                vendor, id, "Some Model", arch, gigabytes * 1024, "999.0", migProfile, null, Access.by(id), null);
    }

    private static Set<String> machine(Os os, List<Card> cards) {
        return new Inventory(os, new Detection(cards, List.of()), true, List.of("cuda-12.1", "rocm-6.0.2")).labels();
    }
}
