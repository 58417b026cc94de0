package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.List;

/**
 * What a lease must know of the Slurm job that its agent runs in.
 *
 * @param jobAndNode such as {@code 42/nv1}
 * @param cards how many Slurm gave the job on this node
 * @param masks those of {@link #MASKS} that the agent has, and a build would inherit
 * @param taskProlog the file that keeps {@code srun} to a lease's cards; null if there is none
 */
public record SlurmGrant(String jobAndNode, int cards, List<String> masks, String taskProlog) implements Serializable {
    /** Unless {@code gres.conf} has {@code Flags}, Slurm sets them all, whatever the cards. */
    public static final List<String> MASKS =
            List.of("CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK");

    public SlurmGrant {
        jobAndNode = ReportLimits.token(jobAndNode);
        masks = MASKS.stream().filter(masks::contains).toList();
        taskProlog = ReportLimits.text(taskProlog);
    }
}
