package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.amd;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingTest {
    final Card slice =
            new Card(Vendor.NVIDIA, "slice", "H100", "sm_90", 10240, null, "1g.10gb", null, Access.by("s"), null);
    final Machine mixed = new Machine(
            "mixed",
            List.of(card("whole", 40), slice, amd("radeon", "0", 128)),
            Set.of("gpu", "amd", "nvidia", "mig", "nvidia-h100", "sm_70", "nvidia-docker", "rack 1"),
            1);

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            amd                           ; radeon ; amd
            nvidia && !mig                ; whole  ; nvidia
            !(amd || mig)                 ; whole  ; gpu
            nvidia && !nvidia-h100        ; whole  ; nvidia
            nvidia-docker&&sm_80          ; whole  ; nvidia-docker && sm_80
            "rack 1" && (mig || gfx90a)   ; slice  ; "rack 1" && (mig || gfx90a)
            nvidia && !spot               ; slice  ; nvidia && !spot
            nvidia->sm_80                 ; radeon ; gpu
            nvidia && (mig <-> spot)      ; whole  ; nvidia && (mig && spot || !spot)
            sm_70                         ;        ; sm_70
            mig && sm_80                  ;        ; mig && sm_80
            """)
    void labelsAreMatchedCardByCard(String label, String smallest, String forTheQueue) throws Exception {
        Need need = Need.of(label, 1);
        assertThat(mixed.choose(need, card -> true).stream()
                        .map(Card::id)
                        .findFirst()
                        .orElse(null))
                .isEqualTo(smallest);
        assertThat(need.nodeLabel()).isEqualTo(forTheQueue);
    }

    @Test
    void theCardsOfALeaseAreOfOneVendor() throws Exception {
        assertThat(mixed.choose(Need.of("gpu || mig", 2), card -> true))
                .extracting(Card::id)
                .containsExactly("slice", "whole");
        assertThat(mixed.couldMeet(Need.of("gpu || mig", 3))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            textBlock =
                    """
            nvidia sm_90 ; 'sm_90' where && or || belongs
            a & b        ; '&' where && or || belongs
            (a || b      ; its end where ) belongs
            "a           ; '"' where a label belongs
            """)
    void mistakesAreNamed(String label, String message) {
        assertThatThrownBy(() -> Need.of(label, 1)).hasMessageContaining(message);
    }

    @Test
    void oversizedExpressionsAreRefused() {
        assertThatThrownBy(() -> Need.of("(".repeat(1001), 1)).hasMessageContaining("at most 1000");
        assertThatThrownBy(() -> Need.of("a <-> ".repeat(40) + "a", 1)).hasMessageContaining("at most 4");
    }

    @Property(seed = "7", tries = 3000)
    void anyTextIsRefusedOrPrintsAsWhatItMeans(
            @ForAll @StringLength(max = 8) @Chars({'a', 'b', '&', '|', '!', '(', ')', '"', '\\', '-', '>', ' '})
                    String text)
            throws Exception {
        LabelExpression parsed;
        try {
            parsed = LabelExpression.parse(text);
        } catch (GpuCiException e) {
            assertThat(e).hasMessageContaining(text);
            return;
        }
        assertThat(LabelExpression.parse(parsed.toString())).hasToString(parsed.toString());
        assertThat(parsed.negated().matches("a"::equals)).isNotEqualTo(parsed.matches("a"::equals));
    }
}
