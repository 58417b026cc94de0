package io.jenkins.plugins.gpuci.plugin.clusters;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

final class LabSlurm extends LabCluster {
    @Override
    String settings(Path folder) {
        return """
                slurm:
                  name: lab
                  submitOn: login
                  root: "%s/slurm root"
                  cpuPartition: cpu
                  cpusPerCard: 2
                  memoryPerCard: 1G
                  setup: |
                %s
                  cards:
                    - {type: h100, model: NVIDIA H100 80GB HBM3, arch: sm_90, memory: 80G, driver: '580'}
                    - {type: t4, model: Tesla T4, arch: sm_75, memory: 15G, driver: '580'}
                    - {type: mi210, model: AMD Instinct MI210, arch: gfx90a, memory: 64G}
                """
                .formatted(folder, setup().indent(4));
    }

    /** An agent lives for seconds, so the optimising compiler never pays for itself. */
    String setup() {
        return """
                . %s/node.sh
                mkdir quick
                printf '#!/bin/sh\\nexec %%s -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@"\\n' "$(command -v java)" >quick/java
                chmod +x quick/java
                PATH=$PWD/quick:$PATH
                """
                .formatted(lab);
    }

    @Override
    String jenkinsSettings(URI jenkins) {
        return "";
    }

    @Override
    String otherSettings() {
        return "";
    }

    @Override
    Map<String, String> loginVariables() {
        return Map.of("LOGIN_SECRET", "not-for-jobs", "SQUEUE_PARTITION", "none");
    }

    @Override
    List<String> jobs() throws Exception {
        return run("squeue", "--all", "--noheader", "--format=%j").lines().toList();
    }

    @Override
    List<String> running() throws Exception {
        return run("squeue", "--all", "--noheader", "--states=running", "--format=%j")
                .lines()
                .toList();
    }

    @Override
    void occupy(String name, int cards, boolean preempting) throws Exception {
        run(
                "sbatch",
                "--job-name=" + name,
                "--gres=gpu:h100:" + cards,
                "--partition=" + (preempting ? "urgent" : "ci"),
                "--output=/dev/null",
                "--wrap=sleep 3000");
    }

    @Override
    void imitate(String agent) throws Exception {
        run("sbatch", "--job-name=" + agent, "--output=/dev/null", "--wrap=sleep 3000");
    }

    @Override
    void remove(String name) throws Exception {
        run("scancel", "--quiet", "--name=" + name);
    }

    @Override
    Duration timeLimitOf(String name) throws Exception {
        String[] parts = ("0:" + run("squeue", "--noheader", "--name=" + name, "--format=%l")).split(":");
        return Duration.ofHours(Long.parseLong(parts[parts.length - 3]))
                .plusMinutes(Long.parseLong(parts[parts.length - 2]));
    }

    @Override
    List<Past> history() throws Exception {
        return Files.readAllLines(lab.resolve("slurm/completed.log")).stream()
                .map(line -> {
                    boolean started = !field(line, "NodeList").matches("\\(null\\)|");
                    // Without an accounting database the log has no cards, but each comes with two CPUs.
                    int cards = Integer.parseInt(line.replaceFirst(".* Tres=cpu=(\\d+).*", "$1")) / 2;
                    return new Past(
                            field(line, "Name"),
                            cards,
                            time(line, "SubmitTime"),
                            started ? time(line, "StartTime") : null,
                            time(line, "EndTime"));
                })
                .toList();
    }

    private static String field(String line, String name) {
        return line.replaceFirst(".* " + name + "=(\\S*).*", "$1");
    }

    private static Instant time(String line, String name) {
        return LocalDateTime.parse(field(line, name))
                .atZone(ZoneId.systemDefault())
                .toInstant();
    }

    @Override
    String shortOfCards() {
        return "is pending (Resources)";
    }
}
