package io.jenkins.plugins.gpuci.engine.cell.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseArgumentsTest {
    private static LeaseArguments read(Map<String, ?> given) throws GpuCiException {
        return LeaseArguments.read("withGpu", given);
    }

    @Test
    void nothingMeansAnyOneCardAndNoLimit() throws Exception {
        var any = new LeaseArguments(null, 1, 0, TimeUnit.MINUTES);
        assertThat(read(Map.of())).isEqualTo(any);
        assertThat(read(Map.of("label", " "))).isEqualTo(any);
        assertThat(read(Collections.singletonMap("count", null))).isEqualTo(any);
    }

    @Test
    void takesValuesAsScriptsAndParametersGiveThem() throws Exception {
        var two = new LeaseArguments("amd", 2, 30, TimeUnit.SECONDS);
        assertThat(read(Map.of("label", " amd ", "count", " 2\n", "timeout", "30", "unit", "seconds")))
                .isEqualTo(two);
        assertThat(read(Map.of("label", "amd", "count", 2.0, "timeout", 30L, "unit", TimeUnit.SECONDS)))
                .isEqualTo(two);
        assertThat(read(Map.of("timeout", new BigDecimal("1.5"))).patience()).isEqualTo(Duration.ofSeconds(90));
        assertThat(read(Map.of("timeout", 1, "unit", "Hour")).patience()).isEqualTo(Duration.ofHours(1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            lable   | amd        | Did you mean 'label'?
            cuont   | 2          | Did you mean 'count'?
            count   | ""         | withGpu needs a whole number of cards as 'count', not an empty text
            count   | 1.5        | as 'count', not '1.5'
            count   | 4294967297 | as 'count', not '4294967297'
            count   | 0          | from 1 to 256
            timeout | -1         | as 'timeout': 0, for no limit, or more, not '-1'
            timeout | 5m         | not '5m'
            unit    | weeks      | SECONDS, MINUTES or HOURS as 'unit', not 'weeks'
            label   | amd &&     | amd &&
            """)
    void namesTheCause(String name, String value, String message) {
        assertThatThrownBy(() -> read(Map.of(name, value)))
                .isInstanceOf(GpuCiException.class)
                .hasMessageContaining(message);
    }
}
