package io.jenkins.plugins.gpuci.engine.cell.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SanitizerLogTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            clean           |
            racecheck-clean |
            no-cuda         |
            overrun         | Invalid __global__ write of size 4 bytes in overrun(float *, int) at defects.cu:9
            overrun-12.1    | Invalid __global__ write of size 4 bytes in overrun(float *, int) at /src/defects.cu:9
            no-lineinfo     | Invalid __global__ write of size 4 bytes in overrun(float *, int) (build with -lineinfo for the line)
            uninitialized   | Uninitialized __global__ memory read of size 4 bytes in uninitialized(float *) at defects.cu:10
            race            | Race reported between Write access in race(float *) at defects.cu:13 and Read access in race(float *) at defects.cu:14
            race-12.1       | Race reported between Write access in race(float *) at /src/defects.cu:13 and Read access in race(float *) at /src/defects.cu:14
            race-warning    | Race reported between Write access in fill_racy(int, float *) at gpuprog.cu:18 and Read access in fill_racy(int, float *) at gpuprog.cu:19
            diverge         | Barrier error detected. Invalid arguments in __syncwarp(unsigned int) at sm_30_intrinsics.hpp:110 called in diverge(float *) at defects.cu:17
            api             | Program hit cudaErrorInvalidDevice (error 101) due to "invalid device ordinal" on CUDA API call to cudaSetDevice.
            died            | process didn't terminate successfully
            """)
    void aRecordingGivesItsFirstDefect(String recording, String complaint) throws IOException {
        var log = SanitizerLog.read(Checkout.root().resolve("test/cmake/sanitizer/recordings/" + recording + ".log"));
        assertThat(log).isEqualTo(new SanitizerLog(Optional.ofNullable(complaint), !recording.equals("no-cuda")));
    }
}
