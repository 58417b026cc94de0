package io.jenkins.plugins.gpuci.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShellTest {
    @Test
    void aScriptForShQuotesOnlyTheWordsThatNeedIt() {
        assertThat(Shell.SH.script(List.of("/bin/cmake", "-DA=1,2", "", "it's $HOME")))
                .isEqualTo("/bin/cmake -DA=1,2 '' 'it'\\''s $HOME'");
    }

    @Test
    void aScriptForPowerShellEndsWithTheProgramsStatus() {
        assertThat(Shell.POWERSHELL.script(List.of("cmake", "it's $HOME", "\u2019")))
                .isEqualTo(
                        """
                $global:LASTEXITCODE = 127
                & 'cmake' 'it''s $HOME' '\u2019\u2019'
                exit $LASTEXITCODE""");
    }

    @Test
    void wordsThatPowerShellWouldMangleGoPastIt() {
        assertThat(Shell.POWERSHELL.script(List.of("cmake", "", "a\"b", "C:\\out\\")))
                .endsWith(
                        """
                $PSNativeCommandArgumentPassing = 'Legacy'
                $env:GPU_CI_ARGUMENTS = '"" "a\\"b" "C:\\out\\\\"'
                & 'cmake' --% %GPU_CI_ARGUMENTS%
                }
                exit $LASTEXITCODE""");
    }
}
