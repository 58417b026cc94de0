package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentsTest {
    private static final String LEASE =
            """
            node { stage('Test') { withGpu(label: 'sm_80-or-newer') {
                sh 'echo "mask $CUDA_VISIBLE_DEVICES for $GPU_CI_ARCHITECTURES"'
                echo "leased ${gpuInfo()*.arch}"
            } }
            echo "all ${gpuInfo()*.arch}" }""";

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "nvidia && sm_90, LINUX, passed",
        "(amd) && os-windows, LINUX, skipped",
        "(amd) && os-windows, WINDOWS, passed",
        "os-macos || os-linux, LINUX, passed",
        "!os-macos, MACOS, skipped",
        "!(os-linux && mig), LINUX, passed",
    })
    void onlyTheOperatingSystemOfALabelCounts(String label, Os os, String outcome) throws IOException {
        var run = LocalRun.script("stage('S') { node('" + label + "') { runCommand(['make']) } }", scratch)
                .dryRun(os)
                .run();
        assertThat(run.stages()).as(run.log()).containsExactly(entry("S", outcome));
    }

    @Test
    void aLeaseShowsTheBodyItsCardOnly() throws IOException {
        var machine = new FakeGpuMachine(scratch.resolve("machine"))
                .nvidia(FakeGpuMachine.T4, 1)
                .nvidia(FakeGpuMachine.H100, 1);
        var run = LocalRun.script(LEASE, scratch).machine(machine).run();
        assertThat(run.log())
                .contains("\nmask " + machine.nvidiaId(1) + " for 90\n", "leased [sm_90]", "all [sm_75, sm_90]");
    }

    @Test
    void withNoMatchingCardTheStageIsSkippedNotPassed() throws IOException {
        var machine = new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.T4, 1);
        var run = LocalRun.script(LEASE, scratch).machine(machine).run();
        assertThat(run.stages()).containsExactly(entry("Test", "skipped"));
        assertThat(run.log())
                .contains(
                        "needs 1 card matching 'sm_80-or-newer'",
                        "those that need a card were skipped",
                        "SUCCESS, apart from what was skipped");
    }

    @Test
    void aGpuAgentLeasesForItsWholeStage() throws IOException {
        var machine = new FakeGpuMachine(scratch.resolve("machine")).amd(FakeGpuMachine.MI210, 2);
        var run = LocalRun.script(
                        """
                pipeline { agent none; stages { stage('Two') {
                    agent { gpu { label 'gfx90a'; count 2 } }
                    steps { sh 'test -f Jenkinsfile'; echo "cards ${gpuInfo().size()}"; withGpu { echo 'nested' } }
                } } }""",
                        scratch)
                .machine(machine)
                .run();
        assertThat(run.log()).contains("cards 2", "would wait on itself");
    }

    @Test
    void aDryRunPrintsEveryCommandAndTouchesNothing() throws IOException {
        Path marker = scratch.resolve("marker");
        var run = LocalRun.script(
                        "node { checkout scm; withCuda(12.1) { withGpu { sh \"touch " + marker + " $CUDA_PATH\" } } }",
                        scratch)
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.log()).contains("+ touch " + marker + " /gpu-ci/cuda-12.1");
        assertThat(marker).doesNotExist();
        assertThat(scratch.resolve("home")).doesNotExist();
    }

    @Test
    void theWorkspaceHasUncommittedWorkButNothingIgnoredAndTheProjectIsUntouched() throws Exception {
        var run = LocalRun.script(
                """
                node {
                    def commit = checkout(scm).GIT_COMMIT
                    sh "test \\$(git rev-parse HEAD) = $commit && test -x 'new file' && test -L link && test ! -e build"
                    sh 'rm Jenkinsfile; touch made; git add -A'
                }""",
                scratch);
        String setUp =
                """
                cd "$0"; git init -q; echo build/ > .gitignore; git add .; git -c user.name=t -c user.email=t@t commit -qm x
                mkdir build; touch build/stale 'new file'; chmod +x 'new file'; ln -s nowhere link""";
        shell(setUp);
        var outcome = run.run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        assertThat(shell("git -C \"$0\" status --short")).isEqualTo("?? link\n?? \"new file\"\n");
    }

    @Test
    void aBuildCanUpdateItsSubmodulesAndKeepsTheirUncommittedWork() throws Exception {
        var run = LocalRun.script(
                        """
                        node {
                            checkoutProject(submodules: true)
                            sh 'git submodule update --init --recursive && test -e absent/file && cd "the outer" && ' +
                                'test -e moved && test ! -e ignored && grep edited inner/file && git push origin HEAD:refs/heads/x'
                        }""",
                        scratch)
                .env("GIT_ALLOW_PROTOCOL", "file");
        shell(
                """
                export GIT_ALLOW_PROTOCOL=file; mkdir "$0/../server"; cd "$0/../server"; server=$PWD
                commit() { git add .; git -c user.name=t -c user.email=t@t commit -qm x; }
                for name in inner outer absent; do (git init -q $name; cd $name; echo ignored | tee file .gitignore; commit); done
                cd outer; git submodule add ../inner; commit
                cd "$0"; git init -q; git remote add origin "$server/project"
                git submodule add ../outer 'the outer'; git submodule add ../absent; commit
                git submodule update --init --recursive; git submodule deinit absent
                cd 'the outer'; touch moved ignored; commit; echo edited > inner/file""");
        String everyFile = "find \"$0\" \"$0/../server\" -type f -exec cksum {} + | sort";
        String before = shell(everyFile);
        var outcome = run.run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        assertThat(shell(everyFile)).isEqualTo(before);
    }

    private String shell(String script) throws Exception {
        List<String> command =
                List.of("sh", "-ec", script, scratch.resolve("project").toString());
        return new Command(command, System.getenv(), Duration.ofMinutes(1))
                .run()
                .output();
    }
}
