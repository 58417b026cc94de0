#!/bin/sh
# Prints each ROCm library that a shared object in a folder needs and that the ROCm in ROCM_PATH does not have.
# Usage: foreign-rocm-libraries.sh FOLDER
set -eu
cd "$1"
for object in *.so*; do
    LC_ALL=C readelf --dynamic -- "$object" | sed -n 's/.*(NEEDED).*\[\(.*\)\]$/\1/p' | while read -r library; do
        case $library in
            libamd* | libhip* | libhsa* | libMIOpen* | librccl* | libroc*)
                [ -e "$ROCM_PATH/lib/$library" ] || echo "$object needs $library"
                ;;
        esac
    done
done
