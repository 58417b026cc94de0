package io.jenkins.plugins.gpuci.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnersTest {
    @ParameterizedTest
    @CsvSource({"lab/train#12, lab/train, 12", "lab/train, lab/train,", "repo/PR%237#3, repo/PR%237, 3"})
    void anOwnerIsAJobAndPerhapsANumber(String owner, String job, String number) {
        assertThat(Owners.job(owner)).isEqualTo(job);
        assertThat(Owners.buildNumber(owner).orElse(null)).isEqualTo(number);
    }
}
