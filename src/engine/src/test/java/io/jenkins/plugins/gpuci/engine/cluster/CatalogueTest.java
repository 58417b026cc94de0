package io.jenkins.plugins.gpuci.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogueTest {
    static Catalogue lab() throws GpuCiException {
        return new Catalogue(
                "lab",
                Set.of("lab", "fast-disk"),
                List.of(
                        new NodeKind(
                                "h100", CardDescription.read("NVIDIA H100 80GB HBM3", "sm_90", "80G", "580"), 4, 2),
                        new NodeKind("t4", CardDescription.read("Tesla T4", " SM_75", "15360 MiB", "535.104"), 2, 1),
                        new NodeKind("mi210", CardDescription.read(null, "gfx90a", "64GB", null), 2, 1)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            gpu; gpu; 1; 1 [h100, t4, mi210]
            gpu; gpu; 3; 3 [h100]
            gpu; gpu; 5; none
            nvidia&&runs-cuda-13; nvidia; 1; 1 [h100]
            vram-40gb-or-more; vram-40gb-or-more; 2; 2 [h100, mi210]
            gpu; gpu && !sm_90; 1; 1 [t4, mi210]
            nvidia&&!"lab:h100"; nvidia; 1; 1 [t4]
            amd&&fast-disk; amd && fast-disk; 1; 1 [mi210]
            amd&&slow-disk; amd; 1; none
            nvidia&&os-windows; nvidia; 1; none
            gpus-4-or-more; gpu; 1; 4 [h100]
            lab; ; 0; 0 [cpu]
            ; ; 0; 0 [cpu]
            !os-macos; ; 0; 0 [cpu]
            amd; ; 0; 1 [mi210]
            an agent; ; 0; none
            """)
    void itAsksForTheFewestCardsOfEveryKindThatMatches(String agents, String cards, int count, String expected)
            throws Exception {
        Need need = count == 0 ? Need.NONE : Need.of(cards, count);

        assertThat(lab().select(agents, need)
                        .map(found -> found.cards() + " " + found.names())
                        .orElse("none"))
                .isEqualTo(expected);
    }

    @Test
    void aRequestIsBlockedOnlyByItsOwnCardsOnTheOnlyNode() throws Exception {
        NodeChoice t4 = lab().select("sm_75", Need.of("sm_75", 1)).orElseThrow();
        NodeChoice h100 = lab().select("sm_90", Need.of("sm_90", 1)).orElseThrow();

        assertThat(t4.isBlockedBy(t4.kinds().get(0).cards(2))).isTrue();
        assertThat(t4.isBlockedBy(t4.kinds().get(0).cards(1))).isFalse();
        assertThat(t4.isBlockedBy(h100.kinds().get(0).cards(4))).isFalse();
        assertThat(h100.isBlockedBy(h100.kinds().get(0).cards(4))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "lab && sm_120, true",
        "nvidia && !mig && os-linux, true",
        "other && nvidia, false",
        "gpu && !lab, false"
    })
    void onlyItsOwnLabelsRuleOutAClusterWhoseCardsAreUnknown(String agents, boolean expected) {
        assertThat(new Catalogue("lab", Set.of("lab"), List.of()).mightMatch(agents))
                .isEqualTo(expected);
    }

    @Test
    void aCardOfAnotherTargetThanDeclaredIsTold() throws Exception {
        List<Card> t4 = lab().kinds().get(1).cards(1);

        assertThat(lab().surpriseAmong(t4, List.of("h100")))
                .hasValueSatisfying(words -> assertThat(words).contains("Tesla T4 (sm_75)"));
        assertThat(lab().surpriseAmong(t4, List.of("h100", "t4"))).isEmpty();
    }

    @Test
    void openClIsOfferedOnlyWhereItIsDeclaredAndWithACard() throws Exception {
        var declared = new Catalogue("lab", Set.of("lab", "opencl-gpu"), lab().kinds());

        assertThat(lab().select("opencl-gpu", Need.of("opencl-gpu", 1))).isEmpty();
        assertThat(declared.select("opencl-gpu", Need.of("opencl-gpu", 1))).isPresent();
        assertThat(declared.select("opencl", Need.NONE).orElseThrow().cards()).isEqualTo(1);
    }

    @Test
    void aBuildThatCompilesElsewhereCompilesForEveryKindThatItMayGet() throws Exception {
        var options = Options.bind("test", PlacementOptions.class, Map.of("cuda", "12.1", "ahead", true));

        assertThat(options.demand().aheadOf(lab().examples(), cloud -> false).architectures())
                .containsExactlyInAnyOrder("90", "75");
    }

    @ParameterizedTest
    @CsvSource({"90, 80G, 580, such as sm_90", "sm_90, 80, 580, amount of memory", "sm_90, 80G, , its driver's version"
    })
    void aDeclarationThatCouldMisleadIsRefused(String arch, String memory, String driver, String words) {
        assertThatThrownBy(() -> CardDescription.read(null, arch, memory, driver))
                .hasMessageContaining(words);
    }
}
