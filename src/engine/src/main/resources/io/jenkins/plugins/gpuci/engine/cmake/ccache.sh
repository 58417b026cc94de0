#!/bin/sh
# Compiles through ccache where a hit is sure to be right, and without it elsewhere: ccache COMPILER [ARGUMENT]...
# ccache sees only one pass over a CUDA file. So the compiler is asked for all of them, and their output goes into the key.

describe() {
    export CCACHE_DISABLE=1
    base=${CCACHE_BASEDIR:-/nowhere}
    # What the results are called is ccache's to weigh.
    previous=
    for word; do
        shift
        case $previous,$word in
        -o,* | -M[FT],* | "$previous",-o | "$previous",-M[DFT] | "$previous",-MMD) ;;
        *) set -- "$@" "$word" ;;
        esac
        previous=$word
    done
    # Kept files have the same names each time, and each has a command of its own. The first form is nvcc's.
    if plan=$("$@" --dryrun --keep 2>&1); then
        PATH=$(printf '%s\n' "$plan" | sed -n 's/^#\$ PATH=//p'):$PATH
    else
        plan=$("$@" -### -save-temps 2>&1) || return
    fi
    # GCC and Clang quote all else that a shell would expand.
    case $plan in *\`*) return ;; esac
    ccache --hash-file "$(command -v "$1")" || return
    passes=$(printf '%s\n' "$plan" |
        grep -E '^#\$ .* -E -x c|^ ("[^"]*"|[^ ]*) -E |^ .* "-E" ' |
        sed -E 's/^#\$//; s/(.*) "?-o"? ("([^"\\]|\\.)*"|[^ ]*)/\1/')
    [ -n "$passes" ] && printf '%s\n' "$passes" | while read -r pass; do
        sh -c "$pass \"\$0\"" "-fmacro-prefix-map=$base=" || exit
    done && echo '# described'
}

# Leaves the current folder and the workspace, and the quotes that some paths get, out of commands and line markers.
digest() {
    LC_ALL=C awk '
        function replace(folder, mark, at) {
            while (folder ~ /^\/./ && (at = index($0, folder))) $0 = substr($0, 1, at - 1) mark substr($0, at + length(folder))
        }
        /^# / { replace(ENVIRON["PWD"], "."); replace(ENVIRON["CCACHE_BASEDIR"], "~"); gsub(/"/, "") }
        { print | "ccache --hash-file -"; last = $0 }
        END { exit last != "# described" }'
}

if key=$(describe "$@" 2>/dev/null </dev/null | digest 2>/dev/null) && [ -n "$key" ]; then
    # Without the second preprocessing, ccache would compile one pass's output for all of them.
    unset CCACHE_NOCPP2
    CCACHE_CPP2=1 CCACHE_COMPILERCHECK=string:$key exec ccache "$@"
fi
# The compiler's name may be a link to ccache.
CCACHE_DISABLE=1 exec "$@"
