# shellcheck shell=sh
# A Slurm job sources this to see its cards.
gpu_ci_machine=$(mktemp -d /run/gpu-ci-lab/machines/XXXXXX)
/run/gpu-ci-lab/hardware/machine.py "$SLURMD_NODENAME" "$gpu_ci_machine"
export PATH="$gpu_ci_machine/bin:$PATH" GPU_CI_SYSROOT="$gpu_ci_machine/root"
