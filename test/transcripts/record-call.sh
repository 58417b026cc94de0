#!/bin/sh
# Stands in for the program that it is named after: records the call, and leaves the files that a port reads next.
state='@STATE@'
program=${0##*/}

# Outside a workspace the caller is a toolchain's installer, which needs the real program.
case $(pwd -P)/ in
    "${WORKSPACE:-none}"/*) ;;
    *) PATH='@REAL_PATH@' exec "$program" "$@" ;;
esac

call=$program
for argument; do
    case ${argument#*"$WORKSPACE"} in
        '' | *' '*) call="$call '$argument'" ;;
        *) call="$call $argument" ;;
    esac
done
call=$call${GPU_CI_DEVICES:+ [on a card]}${GH_TOKEN:+ [with the token]}${CARGO_TERM_COLOR:+ [colour $CARGO_TERM_COLOR]}
call=$call${CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS:+ [flags $CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS]}
heading=${GPU_CI_CUDA_VERSION:+, CUDA $GPU_CI_CUDA_VERSION}${GPU_CI_ROCM_VERSION:+, ROCm $GPU_CI_ROCM_VERSION}
heading=$heading${GPU_CI_OPENCL_VERSION:+, OpenCL $GPU_CI_OPENCL_VERSION}
heading=${heading:-, No toolchain}
printf '%s\t%s\tWORKSPACE=%s\tROCM_PATH=%s\tCUDA_PATH=%s\tOpenCL_ROOT=%s\n' \
    "${heading#, }" "$call" "$WORKSPACE" "$ROCM_PATH" "$CUDA_PATH" "${OpenCL_ROOT-}" >>"$state/calls"

holds() {
    read -r text <"$state/$1"
    [ -n "$text" ] && case "$heading $call" in *"$text"*) ;; *) false ;; esac
}
holds fail-on && exit 3
holds hang-on && echo Hanging && exec sleep 600

case $call in
    'cmake -S'*) mkdir -p "$4" ;;
    'cmake --install build-ci'*) mkdir -p install-ci/lib ;;
    ctest*) echo '<testsuite name="x"><testcase name="kernel" classname="x" status="run"/></testsuite>' >"$2/$6" ;;
    'cargo xtask'*)
        mkdir -p target/release
        for file in libcuda.so libcuda.so.1 nvcuda.dll zluda.exe zluda.pdb; do echo built >target/release/$file; done
        ;;
    'python3 -m venv'*) mkdir -p "$3/bin" && cp "$0" "$3/bin" ;;
    'cargo test'*--list*) printf '%s: test\n' add_cuda add_hip ;;
    'gh release view --json body'*) echo 'release not found' && exit 1 ;;
    'gh release upload'*) wc -c <"$6" >"$state/gh-assets" ;;
    'gh release view --json assets'*) cat "$state/gh-assets" ;;
    tmate*' display '*) echo 'ssh -p2200 session@127.0.0.1' ;;
esac
