package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hashes are those that Ninja 1.13.2 logged. {@link CarriedBuildToolsTest} runs a release that has the older one. */
class NinjaHashTest {
    @ParameterizedTest
    @CsvSource({
        "17, 3d55e04a1c6b439c",
        "32, 726504ff41535e12",
        "33, 8f5e0dcb2539cecf",
        "48, ff30a6ee824ce8e6",
        "49, 3e69ae87bceb9ed",
        "96, 111fcc0ef55a2aec",
        "113, afd0b6860781fdbd",
        "200, bf158a78a272d1e2"
    })
    void aCommandOfAnyLengthHasNinjasHash(int length, String logged) {
        String command = ("true " + "abcdefghij".repeat(30)).substring(0, length);
        assertThat(NinjaHash.ofLogThatBegins("# ninja log v7").orElseThrow().asLogged(command))
                .isEqualTo(logged);
    }
}
