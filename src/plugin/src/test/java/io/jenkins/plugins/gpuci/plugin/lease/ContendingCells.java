package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Twelve cells of {@code gpuPipeline}, in folders that may hold one, two and three cards. The judges are file locks that
 * the tests' shells take: one for each card, and one for each place under a limit. Jenkins needs an agent with three cards,
 * and one called {@code builder}.
 */
record ContendingCells(Path folder, Console jenkins) {
    interface Console {
        String groovy(String script) throws Exception;
    }

    private static final String BUILDS =
            "[1, 2, 3].collect { Jenkins.get().getItemByFullName(\"limit$it/job\").lastBuild }";

    private static final String HOLD =
            """
            cd "${0%/*}"
            limit=$1
            descriptor=3
            take() { eval "exec $descriptor>$1.lock"; flock --nonblock $descriptor && descriptor=$((descriptor + 1)); }
            takeAPlace() { for place in $(seq $limit); do take limit$limit-$place && return; done; }
            for card in $(echo "$GPU_CI_DEVICES" | tr , ' '); do
                take $card || echo "$card is held twice" >> faults
                takeAPlace || echo "the limit of $limit is passed" >> faults
            done
            echo "$limit $2" >> holds
            until test -e go; do sleep 0.1; done
            sleep 0.5
            """;

    /** Returns once nothing moves: some cells hold cards, and the others wait for cards, executors or limits. */
    void startAndHold() throws Exception {
        Path hold = Files.writeString(folder.resolve("hold.sh"), HOLD);
        for (int limit = 1; limit <= 3; limit++) {
            Path project = Files.createDirectory(folder.resolve("project" + limit));
            Files.writeString(
                    project.resolve("Jenkinsfile"),
                    """
                    @Library('gpu-ci') _
                    gpuPipeline(build: { sh 'true' }, test: { cell -> sh "sh %s %d ${cell.name}" }, cells: [
                        [name: 'a', gpus: 1], [name: 'b', gpus: %2$d], [name: 'c', gpus: 1], [name: 'd', gpus: 1, buildOn: 'builder'],
                    ])"""
                            .formatted(hold, limit));
            String url = GpuCiLibrary.commit(project, Files.createDirectory(folder.resolve("git" + limit)));
            assertThat(jenkins.groovy(
                            """
                            def sharing = io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration.get()
                            def rule = new io.jenkins.plugins.gpuci.plugin.lease.SharingRule('limit%d')
                            rule.maxCards = %1$d
                            sharing.rules = sharing.rules + rule
                            def job = Jenkins.get().createProject(com.cloudbees.hudson.plugins.folder.Folder, rule.path)
                                .createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, 'job')
                            job.definition = new org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition(
                                new hudson.plugins.git.GitSCM(hudson.plugins.git.GitSCM.createRepoList('%s', null),
                                    [new hudson.plugins.git.BranchSpec('*/main')], null, null, []), 'Jenkinsfile')
                            job.scheduleBuild2(0).waitForStart()
                            null"""
                                    .formatted(limit, url)))
                    .isEmpty();
        }
        String progress = "print(" + BUILDS + ".sum { it.execution?.currentHeads*.id ?: [] })";
        await("the builds are still", () -> {
            String before = jenkins.groovy(progress);
            Thread.sleep(4000);
            return before.equals(jenkins.groovy(progress))
                    && (Files.exists(folder.resolve("holds")) || !results().contains("null"));
        });
        assertThat(results()).as("%s", logs()).isEqualTo("[null, null, null]");
    }

    void finishAndJudge() throws Exception {
        Files.createFile(folder.resolve("go"));
        await("the builds have ended", () -> jenkins.groovy("print(" + BUILDS + ".any { it.logUpdated })")
                .equals("false"));
        assertThat(results()).as("%s", logs()).isEqualTo("[SUCCESS, SUCCESS, SUCCESS]");
        assertThat(folder.resolve("faults")).doesNotExist();
        List<String> holds = Files.readAllLines(folder.resolve("holds"));
        assertThat(holds).hasSize(12).doesNotHaveDuplicates();
        await("nothing is left", () -> jenkins.groovy(
                        "print(io.jenkins.plugins.gpuci.plugin.lease.Leases.view().idsOf { true } + Jenkins.get().queue.items.toList())")
                .equals("[]"));
    }

    private String results() throws Exception {
        return jenkins.groovy("print(" + BUILDS + "*.result)");
    }

    private String logs() throws Exception {
        return jenkins.groovy("print(" + BUILDS + "*.log)");
    }
}
