package io.jenkins.plugins.gpuci.engine.card.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetsTest {
    private static Release release(String text) {
        String[] parts = text.split("\\.");
        return new Release(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    @ParameterizedTest
    @CsvSource({
        "90 sm_90 SM90 9.0 9.0+PTX Hopper, [90]",
        "compute_90 90-virtual, [90-virtual]",
        "sm_90a 9.0a 90a-real, '[90a, 90a-real]'",
        "10.0f sm_100f compute_120f, '[100f, 120f-virtual]'",
        "ALL all-major native Auto off, '[all, all-major, native, OFF]'",
        "GFX90A gfx90a:sramecc+:xnack- gfx11-generic, '[gfx90a, gfx90a:sramecc+:xnack-, gfx11-generic]'",
    })
    void everySpellingBecomesCMakes(String typed, String expected) throws GpuCiException {
        assertThat(Targets.parse(List.of(typed.split(" ")))).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"9", "h100", "90b", "gfx", "gfx90", "gfx14-generic", "gfx90a:xnack", "90-real-virtual"})
    void whatIsNoArchitectureIsRefused(String typed) {
        assertThatThrownBy(() -> Targets.parse(List.of(typed))).hasMessageStartingWith("'" + typed + "' is not an");
    }

    @ParameterizedTest
    @CsvSource({
        "86, 11.1, 11.0",
        "89, 11.8, 11.7",
        "90, 11.8, 11.7",
        "90a, 12.0, 11.8",
        "100, 12.8, 12.6",
        "120, 12.8, 12.6",
        "100f, 12.9, 12.8",
        "121, 12.9, 12.8",
        "110, 13.0, 12.9",
        "101, 12.9, 13.0",
        "35, 11.8, 12.0",
        "70, 12.9, 13.0",
        "gfx1100, 5.3, 5.2",
        "gfx942, 5.7, 5.6",
        "gfx1201, 6.2, 6.1",
        "gfx950, 6.4, 6.3",
        "gfx940, 6.4, 7.0",
        "gfx11-generic, 6.4, 6.3",
        "gfx803, 6.4, 7.0",
        "gfx1250, 7.14, 7.13",
        "gfx12-5-generic, 7.14, 7.2",
        "gfx1310, 10.1, 10.0",
        "107, 13.4, 13.3",
        "130, 13.5, 13.4",
    })
    void aTargetBeginsAndEndsWithItsReleases(String target, String with, String without) {
        assertThat(Targets.compiledBy(release(with), List.of(target))).isTrue();
        assertThat(Targets.compiledBy(release(without), List.of(target))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "12.9, 90, sm_75, NONE",
        "12.9, 90, sm_90, BINARY",
        "12.9, 90, sm_120, THROUGH_PTX",
        "12.9, 80-real, sm_89, BINARY",
        "12.9, 80-real, sm_87, NONE",
        "12.9, 86-real, sm_80, NONE",
        "12.9, 80-real, sm_90, NONE",
        "12.9, 90-virtual, sm_90, THROUGH_PTX",
        "12.9, 90a, sm_90, BINARY",
        "12.9, 100a, sm_103, NONE",
        "12.9, 100f, sm_103, BINARY",
        "12.9, 100f, sm_101, NONE",
        "12.9, 100f, sm_120, NONE",
        "12.9, 103f, sm_100, NONE",
        "12.1, all-major, sm_86, BINARY",
        "12.1, all, sm_120, THROUGH_PTX",
        "13.0, all, sm_61, NONE",
        "6.4, gfx90a:xnack-, gfx90a, BINARY",
        "6.4, gfx1100, gfx1101, NONE",
        "6.4, gfx11-generic, gfx1151, BINARY",
        "6.4, gfx9-generic, gfx906, BINARY",
        "6.4, gfx9-generic, gfx90a, NONE",
        "6.4, gfx9-4-generic, gfx950, BINARY",
        "6.4, gfx10-3-generic, gfx1010, NONE",
        "13.4, 100-real, sm_107, BINARY",
        "7.14, gfx12-5-generic, gfx1250, BINARY",
        "7.14, gfx12-generic, gfx1250, NONE",
        "10.1, gfx13-generic, gfx1310, BINARY",
        "6.4, amdgcnspirv, gfx1201, BINARY",
    })
    void aCardRunsATargetByItsVendorsRules(String release, String target, String card, Target.Fit fit)
            throws GpuCiException {
        assertThat(Targets.parse(List.of(target)).get(0).fit(release(release), card))
                .isEqualTo(fit);
    }
}
