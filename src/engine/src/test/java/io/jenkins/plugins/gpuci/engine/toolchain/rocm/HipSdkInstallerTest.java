package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A shell script stands in for AMD's installer. */
class HipSdkInstallerTest {
    private static final String INSTALLER = "rocm/AMD-Software-PRO-Edition-23.Q4-Win10-Win11-For-HIP.exe";

    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void beWindows() {
        agent.os = Os.WINDOWS;
        agent.variables.put("ProgramFiles", agent.root + "/Program Files");
    }

    @Test
    void isOffUntilAllowed() throws Exception {
        agent.assertRefused("rocm@5.7.1", "needs Administrator", "allows it");
        agent.assertRefused("rocm@6.0.2", "no HIP SDK 6.0.2", "5.7.1");
        assertThat(agent.drainRequests()).isEmpty();
    }

    @Test
    void isWaitedForAndThenFoundAsTheSystems() throws Exception {
        agent.settings = agent.settings.withHipInstaller(true);
        agent.mirror.put(
                INSTALLER,
                "#!/bin/sh\n[ \"$1 $2\" = '-install -log' ] || exit 9\nsleep 0.2\n"
                        + "mkdir -p \"$ProgramFiles/AMD/ROCm/5.7/bin\" && touch \"$ProgramFiles/AMD/ROCm/5.7/bin/hipcc.bat\"\n");
        Toolchain rocm = agent.install("rocm@5.7");

        assertThat(rocm.version()).isEqualTo("5.7.1");
        assertThat(rocm.environment().variables().get("HIP_PATH")).endsWith("\\Program Files\\AMD\\ROCm\\5.7\\");
        assertThat(agent.install("rocm@5.7.1").source()).isEqualTo(Source.SYSTEM);
        assertThat(agent.drainRequests()).containsExactly(INSTALLER);
    }

    @Test
    void isJudgedByWhatItLeaves() throws Exception {
        agent.settings = agent.settings.withHipInstaller(true);
        agent.mirror.put(INSTALLER, "#!/bin/sh\necho 'ResultCode = 1603' > \"$3\"\n");
        agent.assertRefused("rocm@5.7.1", "left no hipcc", "exit status 0", "Administrator");
        assertThat(agent.log).contains("ResultCode = 1603");
    }
}
