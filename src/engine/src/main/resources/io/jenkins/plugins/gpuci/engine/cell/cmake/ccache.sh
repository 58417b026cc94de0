#!/bin/sh
# Compiles through ccache where a hit is sure to be right, and without it elsewhere: ccache COMPILER [ARGUMENT]...
# ccache sees neither through a wrapper, nor the variables that a compiler reads, nor every pass over a CUDA or HIP file.
# So the compiler is asked what it would run, and that goes into the key, with all that its preprocessors put out.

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
        ask_host_compiler=true
    else
        plan=$("$@" -### -save-temps 2>&1) || return
        ask_host_compiler=false
    fi
    # GCC and Clang quote all else that a shell would expand.
    case $plan in *\`*) return ;; esac
    ccache --hash-file "$(command -v "$1")" || return
    printf '%s\n' "$plan" | sed -E '/^#\$ (LD_LIBRARY_)?PATH=/d; s/-cuid=[0-9a-f]*//; s/^/# /'
    passes=$(printf '%s\n' "$plan" |
        grep -E '^#\$ .* -E -x c|^ ("[^"]*"|[^ ]*) -E |^ .* "-E" ' |
        sed -E 's/^#\$//; s/(.*) "?-o"? ("([^"\\]|\\.)*"|[^ ]*)/\1/')
    [ -n "$passes" ] && printf '%s\n' "$passes" | while read -r pass; do
        if $ask_host_compiler; then
            sh -c "$pass -###" 2>&1 | sed 's/^/# /'
        fi
        sh -c "$pass \"\$0\"" "-fmacro-prefix-map=$base=" || exit
    done && echo '# described'
}

# Leaves the current folder and the workspace, and the quotes that some paths get, out of commands and line markers.
# Fails where the compiler reads files that no preprocessor shows.
digest() {
    LC_ALL=C awk '
        function replace(folder, mark, at) {
            while (folder ~ /^\/./ && (at = index($0, folder))) $0 = substr($0, 1, at - 1) mark substr($0, at + length(folder))
        }
        /^# / { replace(ENVIRON["PWD"], "."); replace(ENVIRON["CCACHE_BASEDIR"], "~"); gsub(/"/, "") }
        /^#.*(-f(module|prebuilt-module|plugin|auto-profile|profile-[a-z-]*use|sanitize-[a-z]*list=)|-include-pch|pch_preprocess)/ { exit 1 }
        /\.incbin|\.include[ \t]+\\"/ { exit 1 }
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
