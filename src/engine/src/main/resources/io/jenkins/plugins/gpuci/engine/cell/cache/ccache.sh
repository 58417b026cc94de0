#!/bin/sh
# Compiles through ccache where a hit is sure to be right, and without it elsewhere: ccache COMPILER [ARGUMENT]...
# ccache sees neither through a wrapper, nor the variables that a compiler reads, nor every pass over a CUDA or HIP file.
# So the compiler is asked what it would run, and that goes into the key, with all that its preprocessors read.

# Prints the commands that the compiler would run.
plan() {
    # What the results are called is ccache's to weigh.
    previous=
    for word; do
        shift
        case $previous,$word in
        -o,* | -M[FQT],* | --dependency-output,*) ;;
        *,-o | *,-M[DFPQT] | *,-MMD | *,--dependency-output | *,--generate-dependencies-with-compile) ;;
        *,-keep* | *,--keep* | *,-save-temps* | *,--save-temps*) return 1 ;;
        *) set -- "$@" "$word" ;;
        esac
        previous=$word
    done
    # Kept files have the same names each time, and each has a command of its own. The first form is nvcc's.
    "$@" --dryrun --keep >"$work/plan" 2>&1 || "$@" -### -save-temps >"$work/plan" 2>&1
}

# Prints what stands for one command of the preprocessor. Following only the directives takes a fifth of the time, and
# is enough unless a macro's value may be the time, or may change which directives count.
digest_pass() {
    opaque='pch_preprocess|\.incbin|\.include[[:blank:]]+\\"'
    if ! sh -c "$1 -fdirectives-only" >"$work/text" ||
        grep -qE "__(DATE|TIME|TIMESTAMP)__|_Pragma.*pop_macro|$opaque" "$work/text"; then
        sh -c "$1" >"$work/text" && ! grep -qE "$opaque" "$work/text" || return
    fi
    grep -a '^# 1 "[^<]' "$work/text" >>"$work/entered"
    "$ccache" --hash-file "$work/text"
}

# Prints all that the object depends on. Fails where the compiler reads or writes files that ccache may not know of.
describe() {
    export CCACHE_DISABLE=1 LC_ALL=C
    plan "$@" || return
    unseen='-f(module|prebuilt-module|plugin|auto-profile|profile-[a-z-]*use|sanitize-[a-z]*list=)|-include-pch'
    unkept='-f(dump-|test-coverage|stack-usage|callgraph-info|opt-info|time-trace|save-opt)|[ "]--?coverage|-g?split-dwarf'
    # GCC and Clang quote all else that a shell would expand.
    ! grep -qE -e "[ \"']($unseen)|$unkept|\`" "$work/plan" || return
    "$ccache" --hash-file "$(command -v "$1")" || return
    grep -vE '^#\$ (LD_LIBRARY_)?PATH=' "$work/plan"
    # Clang's HIP names symbols after the whole command.
    ! grep -q -e -cuid= "$work/plan" || printf '%s\n' "$@"
    nvccs_path=$(sed -n 's/^#\$ PATH=//p' "$work/plan")
    PATH=${nvccs_path:-$PATH}
    sed -nE '/^#\$ .* -E -x c|^ ("[^"]*"|[^ ]*) -E |^ .* "-E" /{s/^#\$//; s/(.*) "?-o"? ("([^"\\]|\\.)*"|[^ ]*)/\1/; p;}' \
        "$work/plan" >"$work/passes"
    [ -s "$work/passes" ] || return
    while read -r pass; do
        [ -z "$nvccs_path" ] || sh -c "$pass -###" 2>&1
        digest_pass "$pass" </dev/null || return
    done <"$work/passes"
    # What the passes skipped can show too, as in a checksum among debugging information.
    cut -d '"' -f 2 "$work/entered" | sort -u | tr '\n' '\0' | xargs -0 cat | "$ccache" --hash-file -
}

# Runs ccache or a command around it. What it says is held back, since a failure is not final.
attempt() {
    rm -f "$work/counters"
    CCACHE_STATSLOG=$work/counters "$@" 2>"$work/said"
}

counted() {
    grep -qE "^($1)\$" "$work/counters" 2>/dev/null
}

# Three failures of a kind, and the storage is left alone for the rest of the block.
is_given_up() {
    [ -f "$block/failed-$1" ] && [ "$(wc -l <"$block/failed-$1")" -ge 3 ]
}

# Looks an object up, and compiles nothing. That lets it have a deadline, which ccache's own timeouts are not.
with_storage() {
    kind=$1
    shift
    if is_given_up "$kind"; then
        uploads=false
        return 1
    fi
    CCACHE_REMOTE_STORAGE=$storage CCACHE_READONLY_DIRECT=1 CCACHE_PREFIX=false attempt timeout 5 "$ccache" "$@"
    status=$?
    # A miss ends with 1, and says nothing.
    if [ $status -gt 1 ] || { [ $status = 1 ] && [ -s "$work/said" ]; } || counted 'remote_storage_(error|timeout)'; then
        echo >>"$block/failed-$kind"
        uploads=false
    fi
    return $status
}

without_storage() {
    CCACHE_REMOTE_STORAGE='' attempt "$ccache" "$@"
}

outcome() {
    if counted remote_storage_hit; then
        echo remote
    elif counted '(direct|preprocessed)_cache_hit'; then
        echo local
    elif counted cache_miss; then
        echo miss
    else
        echo uncached
    fi
}

# Fails if ccache has not made the object, for whatever reason.
through_ccache() (
    key=$(describe "$@" 2>/dev/null </dev/null >"$work/description" && "$ccache" --hash-file "$work/description") || exit
    rm -f "$work/text"
    # No setting may rewrite a path, loosen the key, or compile one pass's output for all of them.
    unset CCACHE_NOCPP2 CCACHE_NODEPEND CCACHE_NOHASHDIR CCACHE_HARDLINK
    export CCACHE_COMPILERCHECK="string:$key" CCACHE_BASEDIR='' CCACHE_SLOPPINESS='' CCACHE_TEMPDIR="$work"
    export CCACHE_CPP2=1 CCACHE_DEPEND=1 CCACHE_HASHDIR=1 CCACHE_NOHARDLINK=1
    ! $fork || export CCACHE_READONLY=1
    if [ -z "$storage" ]; then
        uploads=false
        attempt "$ccache" "$@"
    else
        with_storage reads "$@" || without_storage "$@"
    fi || exit
    outcome=$(outcome)
    said=$(cat "$work/said")
    if [ "$outcome" = miss ] && $uploads && ! is_given_up writes; then
        # Sharing an entry writes its object again, and the deadline may have cut that short.
        CCACHE_RESHARE=1 with_storage writes "$@" >/dev/null || without_storage "$@" >/dev/null || exit
    fi
    [ -z "$said" ] || printf '%s\n' "$said" >&2
    echo "$outcome" >>"$block/outcomes"
)

is_worth_trying() {
    # CMake's trials are never at the same path twice.
    case $PWD in */CMakeFiles/CMakeScratch/* | */CMakeFiles/CMakeTmp*) return 1 ;; esac
    case " $* " in
    *" -c "* | *" --compile "* | *" -dc "* | *" --device-c "*) [ "$ccache" != false ] && [ -z "$CCACHE_DISABLE" ] ;;
    *) return 1 ;;
    esac
}

# A project that has found this script on PATH may call it as it would ccache: with settings, or before another launcher.
while case ${1##*/},${1%%=*} in ccache,*) true ;; *,*/* | *,-*) false ;; *) [ "$1" != "${1%%=*}" ] ;; esac do
    shift
done
block=${GPU_CI_CACHE_BLOCK:-/nowhere}
ccache=false objects='' storage='' uploads=false fork=true
# shellcheck source=/dev/null
[ ! -r "$block/settings" ] || . "$block/settings"
[ ! -d "$objects" ] || export CCACHE_DIR="${CCACHE_DIR:-$objects}"
case ${1:--} in -*) exec "$ccache" "$@" ;; esac

if is_worth_trying "$@" && work=$(mktemp -d "$block/XXXXXX" 2>/dev/null); then
    through_ccache "$@"
    status=$?
    rm -rf "$work"
    [ $status != 0 ] || exit 0
    echo uncached >>"$block/outcomes"
fi
# The compiler's name may be a link to ccache.
CCACHE_DISABLE=1 exec "$@"
