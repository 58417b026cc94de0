#!/bin/sh
# Runs a compiler just as it was asked to, or gives back what that very run once made: ccache COMPILER [ARGUMENT]...
# The real ccache only keeps the results, under a key from key.sh. Given the command, it would reorder it.
# shellcheck disable=SC2154,SC3013

# Such as distcc.
before_compiler=${CCACHE_PREFIX:-}

# Three failures of a kind, and the storage is left alone for the rest of the block.
is_given_up() {
    [ -f "$block/failed-$1" ] && [ "$(wc -l <"$block/failed-$1")" -ge 3 ]
}

# Has ccache fetch or keep $work/entry, as the object that "true" makes of the key. Its own timeouts are no deadline.
ask_ccache() (
    kind=$1
    set -- true -c "$work/key.i" -o "$work/entry"
    unset CCACHE_DISABLE CCACHE_DIRECT CCACHE_DEPEND CCACHE_HARDLINK CCACHE_FILECLONE
    export CCACHE_NODIRECT=1 CCACHE_NODEPEND=1 CCACHE_NOHARDLINK=1 CCACHE_NOFILECLONE=1 CCACHE_COMPILERCHECK=none
    export CCACHE_PREFIX='' CCACHE_PATH='' CCACHE_COMPILER='' CCACHE_EXTRAFILES='' CCACHE_SLOPPINESS=locale
    export CCACHE_TEMPDIR="$work" CCACHE_STATSLOG="$work/$kind"
    if [ "$kind" = reads ]; then export CCACHE_READONLY=1; else export CCACHE_RECACHE=1; fi
    if [ -z "$storage" ]; then
        "$ccache" "$@"
    elif is_given_up reads || is_given_up "$kind" || [ -e "$work/troubled" ] || [ "$kind,$uploads" = writes,false ]; then
        CCACHE_REMOTE_STORAGE='' "$ccache" "$@"
    elif ! CCACHE_REMOTE_STORAGE=$storage timeout 5 "$ccache" "$@"; then
        echo | tee -a "$block/failed-$kind" >"$work/troubled"
        exit 1
    elif grep -qE '^remote_storage_(error|timeout)$' "$work/$kind"; then
        echo | tee -a "$block/failed-$kind" >"$work/troubled"
    fi
) </dev/null >/dev/null 2>&1

restore() {
    ask_ccache reads && [ -f "$work/entry" ] && tar -xmf "$work/entry" -C "$work" || return
    [ -z "$dependencies" ] || sed "s#@FLEETING@#$fleeting#g" "$work/dependencies" >"$dependencies" || return
    rm -f "$object" && cat "$work/object" >"$object"
}

keep() {
    is_repeatable && cat "$object" >"$work/object" || return
    sed "s#$fleeting#@FLEETING@#g" "${dependencies:-/dev/null}" >"$work/dependencies" || return
    $fork || { tar -cf "$work/entry" -C "$work" object dependencies printed said && ask_ccache writes; } || true
}

is_worth_trying() {
    # CMake's trials are never at the same path twice.
    case $PWD in */CMakeFiles/CMakeScratch/* | */CMakeFiles/CMakeTmp*) return 1 ;; esac
    [ -n "$ccache" ] && [ -z "$CCACHE_DISABLE$DEPENDENCIES_OUTPUT$SUNPRO_DEPENDENCIES" ] || return
    for word; do
        case ${word#-} in c | S | dc | ptx | cubin | fatbin | -compile | -device-c | -ptx | -cubin | -fatbin) return ;; esac
    done
    return 1
}

# Under a compiler's name, it stands for the next one of that name on PATH.
if [ "${0##*/}" != ccache ]; then
    set -- "$(printf '%s\n' "$PATH" | tr : '\n' | while read -r folder; do
        [ ! -x "$folder/${0##*/}" ] || [ "$folder/${0##*/}" -ef "$0" ] || { printf %s "$folder/${0##*/}" && break; }
    done)" "$@"
    [ -n "$1" ] || { echo "There is no ${0##*/} on PATH but a link to ccache." >&2 && exit 127; }
fi
# A project that has found this script on PATH may call it as it would ccache: with settings, or before another launcher.
while case ${1##*/},${1%%=*} in ccache,*) true ;; *,*/* | *,-*) false ;; *) [ "$1" != "${1%%=*}" ] ;; esac do
    shift
done
block=${GPU_CI_CACHE_BLOCK:-/nowhere}
ccache='' objects='' storage='' uploads=false fork=true
# shellcheck source=/dev/null
[ ! -r "$block/settings" ] || . "$block/settings"
[ ! -d "$objects" ] || export CCACHE_DIR="${CCACHE_DIR:-$objects}"
case $ccache,${1:--} in
,-*) exec echo 'This build has no compiler cache.' ;;
"$ccache",-*) exec "$ccache" "$@" ;;
esac

is_worth_trying "$@" && work=$(mktemp -d "$block/XXXXXX" 2>/dev/null) || work=''
# The compiler's name may be a link to ccache.
export CCACHE_DISABLE=1
[ -n "$work" ] || exec "$@"
# shellcheck source=/dev/null
. "$block/key.sh"
if ! make_key "$@"; then
    rm -rf "$work"
    echo uncached >>"$block/outcomes"
    exec $before_compiler "$@"
fi
rm -f "$work/text"
if restore 2>/dev/null; then
    status=0 outcome=local
    ! grep -sqx remote_storage_hit "$work/reads" || outcome=remote
else
    outcome=miss
    $fork || ! assembler_reads_files 2>/dev/null || outcome=uncached
    $before_compiler "$@" >"$work/printed" 2>"$work/said"
    status=$?
    [ $status,$outcome != 0,miss ] || keep 2>/dev/null || outcome=uncached
fi
cat "$work/printed"
cat "$work/said" >&2
rm -rf "$work"
echo "$outcome" >>"$block/outcomes"
exit $status
