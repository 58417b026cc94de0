#!/bin/sh
# hold.sh NAME [SECONDS]: notes when it starts and ends, and the cards that it sees.
echo "start $1 $GPU_CI_DEVICES" >> "$JOURNAL"
env | grep -E '^(CUDA_VIS|ROCR_VIS|HIP_VIS|GPU_DEVICE|CTEST_RESOURCE|GPU_CI_DEVICES)' | sort > "$JOURNAL.$1"
sleep "${2:-0}"
echo "end $1 $GPU_CI_DEVICES" >> "$JOURNAL"
