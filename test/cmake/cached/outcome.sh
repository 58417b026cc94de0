#!/bin/sh
# Compiles through the launcher, and says where the object came from: outcome.sh NAME COMPILER [ARGUMENT]...
set -eu
name=$1
shift
ccache --zero-stats >/dev/null
"$CMAKE_CXX_COMPILER_LAUNCHER" "$@" -I"$PWD/include" -c -o out.o
if ccache --print-stats | grep -q '_cache_hit.[1-9]'; then echo "<$name hit>"; else echo "<$name compiled>"; fi
