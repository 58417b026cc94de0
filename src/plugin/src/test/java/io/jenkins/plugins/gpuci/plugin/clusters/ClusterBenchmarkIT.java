package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.remoting.Launcher;
import io.jenkins.plugins.gpuci.engine.cluster.slurm.JobFolders;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the ratios that {@code docs/performance.md} gives. */
@Tag("clusters")
@Tag("benchmark")
class ClusterBenchmarkIT {
    private static final int ROUNDS = 7;
    private static final String TIMED =
            "long asked = System.currentTimeMillis(); %s { sh 'true'; echo \"asked $asked, ran ${System.currentTimeMillis()}\" } %s";

    @TempDir
    Path folder;

    @Test
    void slurmAgainstSbatch() throws Exception {
        try (var slurm = new LabSlurm();
                var jenkins = new LabJenkins(slurm, folder)) {
            // The same script, for a node that is there and a build that waits already. Its time begins with sbatch.
            String byHand = jenkins.job(null, TIMED.formatted("node('hand')", ""));
            compare("sbatch", jenkins, slurm, () -> {
                Path root = Files.createTempDirectory(folder, "hand");
                String secret = jenkins.process.groovy(
                        """
                        Jenkins.get().addNode(new hudson.slaves.DumbSlave('hand', '%s', new hudson.slaves.JNLPLauncher()))
                        print Jenkins.get().getComputer('hand').jnlpMac"""
                                .formatted(root));
                String build = jenkins.again(byHand);
                jenkins.await(build, "[Pipeline] node");
                Path base = Folders.list(folder.resolve("slurm root")).stream()
                        .filter(each -> !each.endsWith("store"))
                        .findFirst()
                        .orElseThrow();
                var folders = new JobFolders(base.toString());
                Files.writeString(Files.createDirectories(base.resolve("hand")).resolve("secret"), secret);
                Path script = Files.writeString(
                        root.resolve("job.sh"),
                        folders.script(
                                "hand",
                                jenkins.process.url().toString(),
                                folders.jar(Launcher.VERSION),
                                root + "/store",
                                slurm.setup()));
                long submitted = System.currentTimeMillis();
                LabCluster.run(
                        "sbatch",
                        "--job-name=hand",
                        "--export=NONE",
                        "--gres=gpu:h100:1",
                        "--cpus-per-task=2",
                        "--chdir=" + root,
                        script.toString());
                long took = time("ran", jenkins, build) - submitted;
                slurm.remove("hand");
                jenkins.process.post("computer/hand/doDelete", "");
                return took;
            });
        }
    }

    @Test
    void kubernetesAgainstPodTemplate() throws Exception {
        try (var kubernetes = new LabKubernetes();
                var jenkins = new LabJenkins(kubernetes, folder)) {
            String byHand = jenkins.job(
                    null,
                    TIMED.formatted(
                            "podTemplate(inheritFrom: 'build-tools', yamlMergeStrategy: merge(),"
                                    + " yaml: 'spec: {containers: [{name: jnlp, resources: {limits: {nvidia.com/gpu: 1}}}]}') { node(POD_LABEL)",
                            "}"));
            compare("podTemplate", jenkins, kubernetes, () -> took(jenkins, jenkins.again(byHand)));
        }
    }

    private static void compare(String name, LabJenkins jenkins, LabCluster cluster, Callable<Long> byHand)
            throws Exception {
        String job = jenkins.job(null, TIMED.formatted("gpuNode('sm_90')", ""));
        List<Long> ours = new ArrayList<>();
        List<Long> theirs = new ArrayList<>();
        for (int round = 0; round <= ROUNDS; round++) {
            ours.add(took(jenkins, jenkins.again(job)));
            Controller.await("the cluster is empty", () -> cluster.jobs().isEmpty());
            theirs.add(byHand.call());
            Controller.await("the cluster is empty", () -> cluster.jobs().isEmpty());
        }
        System.out.printf(
                "To the first command, against %s: %.2f (%s and %s ms)%n",
                name, median(ours) / median(theirs), ours, theirs);
        assertThat(median(ours)).isPositive();
    }

    /** Without the first round, which warms both up. */
    private static double median(List<Long> rounds) {
        return rounds.stream().skip(1).sorted().toList().get(ROUNDS / 2);
    }

    private static long took(LabJenkins jenkins, String build) throws Exception {
        return time("ran", jenkins, build) - time("asked", jenkins, build);
    }

    private static long time(String event, LabJenkins jenkins, String build) throws Exception {
        return Long.parseLong(
                jenkins.await(build, "Finished: SUCCESS").replaceFirst("(?s).*" + event + " (\\d+).*", "$1"));
    }

    @Test
    void callsToSlurmWithManyWaiting() throws Exception {
        Path calls = Files.createFile(folder.resolve("calls"));
        var counting = new FakeGpuMachine(folder.resolve("login-machine"));
        for (String program : List.of("sbatch", "squeue", "sinfo", "scancel")) {
            counting.program(
                    program, "#!/bin/sh\necho %s >>'%s'\nexec /usr/bin/%1$s \"$@\"\n".formatted(program, calls));
        }
        try (var slurm = new LabSlurm();
                var jenkins = new LabJenkins(slurm, folder)) {
            slurm.occupy("other", 4, false);
            Map<Integer, Integer> perMinute = new TreeMap<>();
            for (int waiting : List.of(20, 200)) {
                int before = Files.readAllLines(calls).size();
                jenkins.build("parallel((1.." + waiting
                        + ").toList().collectEntries { [it.toString(), { gpuNode('sm_90') { } }] })");
                Controller.await(
                        "they wait",
                        () -> jenkins.process.json("gpus/").path("waiting").size() == waiting);
                Thread.sleep(Duration.ofMinutes(1).toMillis());
                perMinute.put(waiting, Files.readAllLines(calls).size() - before);
                jenkins.abortAll();
                Controller.await(
                        "they are gone",
                        () -> jenkins.building() == 0
                                && jenkins.cluster().path("allocations").isEmpty());
            }
            slurm.remove("other");
            System.out.printf(
                    "Calls to Slurm, 200 waiting against 20: %.2f %s%n",
                    1.0 * perMinute.get(200) / perMinute.get(20), perMinute);
            assertThat(perMinute.get(20)).isGreaterThan(10);
        }
    }
}
