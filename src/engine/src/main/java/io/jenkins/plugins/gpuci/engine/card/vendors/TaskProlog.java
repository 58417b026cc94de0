package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.SlurmGrant;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Gives {@code srun}'s tasks a lease's masks back. Slurm overwrites them with all of the job's cards, and of what a caller
 * can set, only a task prolog comes after that: {@code SLURM_GPU_BIND} is ignored for a step of one task.
 */
final class TaskProlog {
    private static final String VARIABLE = "SLURM_TASK_PROLOG";
    private static final String LEASE_MASKS = "GPU_CI_TASK_MASKS";
    private static final String NAME = "gpu-ci-task-prolog-";

    private static final String SCRIPT =
            """
            # The masks of a gpu-ci lease. They mean nothing on another node, or in a job that the lease submitted.
            set -f -- $GPU_CI_TASK_MASKS
            [ "$1" = "$SLURM_JOB_ID/$SLURMD_NODENAME" ] || exit 0
            shift
            for mask; do
                case $mask in
                    *=) echo "unset ${mask%=}" ;;
                    *) echo "export $mask" ;;
                esac
            done
            """;

    private TaskProlog() {}

    /**
     * Writes the file unless it is there. It goes beside the toolchains and not among temporary files, since a task fails on
     * a node that lacks it. One file serves every job, and first runs the agent's own prolog.
     */
    static String install(Host host) throws IOException {
        Optional<String> own = setting(host, VARIABLE);
        if (own.filter(path -> path.contains(NAME)).isPresent()) {
            return own.get();
        }
        String text = "#!/bin/sh\n"
                + own.map(path -> Shell.SH.literal(path) + " || exit\n").orElse("")
                + SCRIPT;
        Path folder = home(host).toAbsolutePath().resolve("slurm");
        Path file = folder.resolve(NAME + Sha256.of(text).substring(0, 12));
        if (!Files.isExecutable(file)) {
            Path draft = Files.writeString(Files.createTempFile(Files.createDirectories(folder), NAME, null), text);
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        if (!Files.isExecutable(file)) {
            throw new IOException(file + " cannot be run");
        }
        return file.toString();
    }

    /** None for a lease of all the job's cards, so that Slurm's own binding of cards to tasks still works. */
    static Map<String, String> variables(SlurmGrant grant, int leased, Map<String, String> masks) {
        if (grant.taskProlog() == null || leased >= grant.cards()) {
            return Map.of();
        }
        String words = masks.entrySet().stream()
                .map(mask -> mask.getKey() + "=" + mask.getValue())
                .collect(Collectors.joining(" "));
        return Map.of(VARIABLE, grant.taskProlog(), LEASE_MASKS, grant.jobAndNode() + " " + words);
    }

    private static Path home(Host host) {
        Path user = Path.of(setting(host, "HOME").orElse(System.getProperty("user.home")));
        Path cache = setting(host, "XDG_CACHE_HOME").map(Path::of).orElse(user.resolve(".cache"));
        return setting(host, "GPU_CI_HOME").map(Path::of).orElse(cache.resolve("gpu-ci"));
    }

    private static Optional<String> setting(Host host, String variable) {
        return host.variable(variable).filter(value -> !value.isBlank());
    }
}
