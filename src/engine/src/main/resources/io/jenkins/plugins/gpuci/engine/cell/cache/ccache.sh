#!/bin/sh
# Runs a compiler just as it was asked to, or gives back what that very run once made: ccache COMPILER [ARGUMENT]...
# ccache only keeps the results. Given the command, it would reorder it, and would miss what stands behind a wrapper, the
# variables that a compiler reads, and some passes over a CUDA or HIP file. So the key is made here, by asking the compiler.

# Such as distcc.
prefix=${CCACHE_PREFIX:-}

# Writes the commands that the compiler would run, and sets $object and $dependencies to the files that they are to make.
plan() {
    object='' dependencies='' lists_headers=false previous=''
    for word; do
        shift
        case $previous,$word in
        -o,* | --output-file,*) object=$word ;;
        -MF,* | --dependency-output,*) dependencies=$word ;;
        *,-MD | *,-MMD | *,--generate-dependencies-with-compile) lists_headers=true ;;
        -M[QT],* | *,-o | *,--output-file | *,-M[FPQT] | *,--dependency-output) ;;
        *,- | *,/dev/* | *,-keep* | *,--keep* | *,-save-temps* | *,--save-temps*) return 1 ;;
        *) set -- "$@" "$word" ;;
        esac
        previous=$word
    done
    # Kept files have the same names each time, and each has a command of its own. The first form is nvcc's.
    "$@" --dryrun --keep >"$work/answer" 2>&1 || "$@" -### -save-temps >"$work/answer" 2>&1 || return
    # With threads, nvcc lists them in any order, and sends their output to files that are named after the process.
    sed -E '/^#\$ (LD_LIBRARY_)?PATH=/d; s/ *2?> *[^ ]*tmpxft_[^ ]*//g' "$work/answer" | LC_ALL=C sort >"$work/plan"
    [ -n "$object" ] || object=$(sed -nE 's/.* "?-o"? "?([^" ]*).*/\1/p' "$work/answer" | tail -n 1)
    if $lists_headers; then dependencies=${dependencies:-${object%.*}.d}; else dependencies=''; fi
}

# Prints what stands for one command of the preprocessor. Following only the directives takes a fifth of the time, and
# is enough unless a macro's value may be the time, or may change which directives count.
digest_pass() {
    opaque='pch_preprocess|\.(incbin|INCBIN)|\.(include|INCLUDE)[[:blank:]]+\\"'
    if ! sh -c "$1 -fdirectives-only" >"$work/text" ||
        grep -qE "__(DATE|TIME|TIMESTAMP)__|_Pragma.*pop_macro|#embed|$opaque" "$work/text"; then
        sh -c "$1" >"$work/text" && ! grep -qE "$opaque" "$work/text" || return
    fi
    grep -a '^# 1 "[^<]' "$work/text" >>"$work/entered" && "$ccache" --hash-file "$work/text"
}

# Prints the files that the plan names and that exist now, such as a library of bitcode. Programs are left out.
named_files() {
    grep -oE '"[^"]*"|[^ "=,]+' "$work/plan" | sed -E 's/^"(-[^=]*=)?//; s/"$//' | while read -r word; do
        # shellcheck disable=SC3013
        [ ! -f "$word" ] || [ -x "$word" ] || [ "$word" -ef "$object" ] || printf '%s\n' "$word"
    done
}

# Prints all that the results depend on. Fails where the compiler reads what neither its plan nor a preprocessor shows.
describe() (
    export LC_ALL=C
    # GCC and Clang quote all but a backtick of what a shell would expand.
    unseen="[ \"']-(f(module|prebuilt-module|plugin|pass-plugin|auto-profile|profile-[a-z-]*use|branch-probab)|load[ \"])"
    ! grep -qE -e "$unseen|(include|emit|output)-pch|-lang-asm|assembler-with-cpp|\`" "$work/plan" || exit
    printf '%s\n' "$PWD" "$@"
    "$ccache" --hash-file "$(command -v "$1")" && cat "$work/plan" || exit
    # Clang's HIP names symbols after the whole command.
    ! grep -q -e -cuid= "$work/plan" || printf '%s\n' "$@" | "$ccache" --hash-file -
    nvccs_path=$(sed -n 's/^#\$ PATH=//p' "$work/answer")
    PATH=${nvccs_path:-$PATH}
    sed -nE '/^#\$ .* -E -x c|^ .*\/cc1(plus)?"? -E |^ .* "-cc1" .*"-E" /{
        s/^#\$//; s/(.*) "?-o"? ("([^"\\]|\\.)*"|[^ ]*)/\1/; p
    }' "$work/plan" >"$work/passes"
    [ -s "$work/passes" ] || exit
    while read -r pass; do
        [ -z "$nvccs_path" ] || sh -c "$pass -###" 2>&1
        digest_pass "$pass" </dev/null || exit
    done <"$work/passes"
    # Whole, since what the passes skipped can show too, as in a checksum among debugging information.
    { cut -d '"' -f 2 "$work/entered" | grep -v '/$' && named_files; } | sort -u >"$work/inputs"
    tr '\n' '\0' <"$work/inputs" | xargs -0 cat | "$ccache" --hash-file -
)

# pip builds in a new temporary folder each time. Sets $fleeting to it, or else to the mark that takes its place in a key.
find_fleeting_folder() {
    fleeting=$(printf '%s\n' "$object" "$PWD/" | sed -nE "s#^(${TMPDIR:-/tmp}/[A-Za-z0-9_.-]+)/.*#\\1#p" | head -n 1)
    case $block in "$fleeting"/*) fleeting=@FLEETING@ ;; esac
}

# Three failures of a kind, and the storage is left alone for the rest of the block.
is_given_up() {
    [ -f "$block/failed-$1" ] && [ "$(wc -l <"$block/failed-$1")" -ge 3 ]
}

# Has ccache fetch or keep $work/entry, as the object that "true" makes of the key. Its own timeouts are no deadline.
ask_ccache() (
    kind=$1
    cd "$work" || exit
    unset CCACHE_DISABLE CCACHE_DIRECT CCACHE_DEPEND CCACHE_HARDLINK CCACHE_FILECLONE
    export CCACHE_NODIRECT=1 CCACHE_NODEPEND=1 CCACHE_NOHARDLINK=1 CCACHE_NOFILECLONE=1 CCACHE_COMPILERCHECK=none
    export CCACHE_PREFIX='' CCACHE_TEMPDIR="$work" CCACHE_STATSLOG="$work/$kind"
    if [ "$kind" = reads ]; then export CCACHE_READONLY=1; else export CCACHE_RECACHE=1; fi
    if [ -z "$storage" ]; then
        "$ccache" true -c key.i -o entry
    elif is_given_up reads || is_given_up "$kind" || [ -e "$work/troubled" ] || [ "$kind,$uploads" = writes,false ]; then
        CCACHE_REMOTE_STORAGE='' "$ccache" true -c key.i -o entry
    elif ! CCACHE_REMOTE_STORAGE=$storage timeout 5 "$ccache" true -c key.i -o entry; then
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

# Whether the run left only its two files, from inputs that held still, and a later run could do with the same.
is_repeatable() {
    [ -f "$object" ] && ! grep -qF "$fleeting" "$object" || return
    { cat "$work/inputs" && named_files && printf '%s\n' "${object%.*}".*; } | grep -vxF -e "$object" -e "$dependencies" |
        sed 's#^[^/]#./&#' | tr '\n' '\0' >"$work/watched"
    # shellcheck disable=SC2016
    [ -z "$(xargs -0 sh -c 'find -H "$@" -prune -type f -newer "$0"' "$work/began" <"$work/watched")" ]
}

keep() {
    is_repeatable && cat "$object" >"$work/object" || return
    sed "s#$fleeting#@FLEETING@#g" "${dependencies:-/dev/null}" >"$work/dependencies" || return
    $fork || { tar -cf "$work/entry" -C "$work" object dependencies printed said && ask_ccache writes; } || true
}

make_key() {
    : >"$work/began" && plan "$@" && find_fleeting_folder && describe "$@" >"$work/description" &&
        sed "s#$fleeting#@FLEETING@#g" "$work/description" | "$ccache" --hash-file - >"$work/key.i"
} </dev/null 2>/dev/null

is_worth_trying() {
    # CMake's trials are never at the same path twice.
    case $PWD in */CMakeFiles/CMakeScratch/* | */CMakeFiles/CMakeTmp*) return 1 ;; esac
    [ -n "$ccache" ] && [ -z "$CCACHE_DISABLE$DEPENDENCIES_OUTPUT$SUNPRO_DEPENDENCIES" ] || return
    for word; do
        case ${word#-} in c | S | dc | ptx | cubin | fatbin | -compile | -device-c | -ptx | -cubin | -fatbin) return ;; esac
    done
    return 1
}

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
if ! make_key "$@"; then
    rm -rf "$work"
    echo uncached >>"$block/outcomes"
    exec "$@"
fi
rm -f "$work/text"
if restore 2>/dev/null; then
    status=0 outcome=local
    ! grep -qx remote_storage_hit "$work/reads" || outcome=remote
else
    $prefix "$@" >"$work/printed" 2>"$work/said"
    status=$? outcome=miss
    [ $status != 0 ] || keep 2>/dev/null || outcome=uncached
fi
cat "$work/printed"
cat "$work/said" >&2
rm -rf "$work"
echo "$outcome" >>"$block/outcomes"
exit $status
