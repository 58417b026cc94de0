package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads cores and memory through the build's own commands, which may run in a container that the agent is not in. */
record LinuxResources(BuildSite.Commands commands) {
    private static final String MEMINFO = "/proc/meminfo";
    private static final String MEMBERSHIP = "/proc/self/cgroup";
    private static final Pattern GROUP = Pattern.compile("\\d+:([^:]*):(/.*)");
    private static final List<String> MEMORY_LIMITS = List.of("memory.max", "memory.high", "memory.limit_in_bytes");
    private static final List<String> CPU_LIMITS = List.of("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us");

    /**
     * Empty on another system.
     *
     * @param ownContainer whether the control group is this build's alone
     */
    Optional<Resources> read(boolean ownContainer) throws IOException, InterruptedException {
        Map<String, List<String>> proc = linesOf(List.of(MEMINFO, MEMBERSHIP));
        OptionalLong total = bytes(proc, "MemTotal:");
        if (total.isEmpty()) {
            return Optional.empty();
        }
        List<String> folders = groupFolders(proc.getOrDefault(MEMBERSHIP, List.of()));
        Map<String, List<String>> limits = linesOf(folders.stream()
                .flatMap(folder -> Stream.concat(MEMORY_LIMITS.stream(), CPU_LIMITS.stream())
                        .map(name -> folder + "/" + name))
                .toList());
        // nproc gives the affinity, unless these tell it otherwise.
        String allowed = commands.output(List.of("env", "OMP_NUM_THREADS=", "OMP_THREAD_LIMIT=", "nproc"));
        long cores = number(allowed).orElse(1);
        long limit = total.getAsLong();
        for (String folder : folders) {
            cores = Math.min(cores, quota(limits, folder).orElse(cores));
            for (String name : MEMORY_LIMITS) {
                limit = Math.min(limit, number(text(limits, folder, name)).orElse(limit));
            }
        }
        long own = Math.min(limit, bytes(proc, "MemAvailable:").orElse(limit));
        return Optional.of(new Resources((int) cores, ownContainer ? total.getAsLong() : limit, own));
    }

    /** A limit on any ancestor holds too. A container has its own group at the top, whatever its path is said to be. */
    private static List<String> groupFolders(List<String> membership) {
        List<String> folders = new ArrayList<>();
        for (String line : membership) {
            Matcher group = GROUP.matcher(line);
            if (group.matches() && group.group(1).matches("|(.*,)?(cpu|memory)(,.*)?")) {
                StringBuilder folder = new StringBuilder("/sys/fs/cgroup");
                folder.append(group.group(1).isEmpty() ? "" : "/" + group.group(1));
                folders.add(folder.toString());
                Stream.of(group.group(2).split("/"))
                        .filter(part -> !part.isEmpty())
                        .forEach(part ->
                                folders.add(folder.append('/').append(part).toString()));
            }
        }
        return folders;
    }

    /** In cores, rounded up. */
    private static OptionalLong quota(Map<String, List<String>> limits, String folder) {
        String[] words = (text(limits, folder, "cpu.max") + " " + text(limits, folder, "cpu.cfs_quota_us") + " "
                        + text(limits, folder, "cpu.cfs_period_us"))
                .strip()
                .split(" ");
        long period = number(words[words.length - 1]).orElse(1);
        return number(words[0]).stream()
                .map(time -> (time + period - 1) / period)
                .findFirst();
    }

    private static OptionalLong bytes(Map<String, List<String>> proc, String field) {
        return proc.getOrDefault(MEMINFO, List.of()).stream()
                .filter(line -> line.startsWith(field))
                .flatMapToLong(line -> number(line.replaceAll("\\D", "")).stream())
                .map(kibibytes -> kibibytes << 10)
                .findFirst();
    }

    /** Empty for each way of saying "no limit": {@code max}, -1, and a number of nineteen digits. */
    private static OptionalLong number(String text) {
        return text.strip().matches("[1-9]\\d{0,17}")
                ? OptionalLong.of(Long.parseLong(text.strip()))
                : OptionalLong.empty();
    }

    private static String text(Map<String, List<String>> files, String folder, String name) {
        return String.join("", files.getOrDefault(folder + "/" + name, List.of()));
    }

    /** Of those that exist. */
    private Map<String, List<String>> linesOf(Collection<String> files) throws IOException, InterruptedException {
        List<String> grep = new ArrayList<>(List.of("grep", "-Hs", ".", "/dev/null"));
        grep.addAll(files);
        List<String> output = commands.output(grep).lines().toList();
        Map<String, List<String>> lines = new HashMap<>();
        for (String file : files) {
            lines.put(
                    file,
                    output.stream()
                            .filter(line -> line.startsWith(file + ":"))
                            .map(line -> line.substring(file.length() + 1))
                            .toList());
        }
        return lines;
    }
}
