# shellcheck shell=sh disable=SC2030,SC2031,SC2154,SC3013
# Tells ccache.sh what a compiler's results depend on, by asking the compiler. It is given $ccache, $block, and $work for its files.
# ccache's own key would miss what stands behind a wrapper, the variables that a compiler reads, and some passes over CUDA and HIP.

# Writes the commands that the compiler would run, and sets $object and $dependencies to the files that they are to make.
plan() {
    object='' dependencies='' lists_headers=false is_named=true previous=''
    for word; do
        shift
        case $previous,$word in
        -o,* | --output-file,*) object=$word ;;
        -MF,* | --dependency-output,*) dependencies=$word ;;
        *,-MF?*) dependencies=${word#-MF} && dependencies=${dependencies#=} ;;
        *,-MD | *,-MMD | *,--generate-dependencies-with-compile) lists_headers=true ;;
        -M[QT],* | *,-o | *,--output-file | *,-M[FPQT] | *,--dependency-output) ;;
        # With threads, nvcc's answer is in no order, or is an error.
        *,-t | *,--threads | -t,[0-9]* | --threads,* | *,-t[0-9=]* | *,--threads=*) ;;
        *,- | *,@* | *,/dev/* | *,-keep* | *,--keep* | *,-save-temps* | *,--save-temps* | *,-dump*) return 1 ;;
        *) set -- "$@" "$word" ;;
        esac
        previous=$word
    done
    printf '"%s"\n' "$@" >"$work/words"
    # Kept files have the same names each time, and each has a command of its own. The first form is nvcc's.
    "$@" --dryrun --keep >"$work/answer" 2>&1 || "$@" -### -save-temps >"$work/answer" 2>&1 || return
    sed -E '/^#\$ (LD_LIBRARY_)?PATH=/d' "$work/answer" >"$work/plan"
    if [ -z "$object" ]; then
        object=$(sed -nE 's/.* "?-o"? "?([^" ]*).*/\1/p' "$work/answer" | tail -n 1)
        is_named=false
    fi
    if $lists_headers; then dependencies=${dependencies:-${object%.*}.d}; else dependencies=''; fi
}

# Prints what stands for one command of the preprocessor. Following only the directives takes a fifth of the time, and
# is enough unless a macro's value may be the time, or may change which directives count.
digest_pass() {
    if ! sh -c "$1 -fdirectives-only" >"$work/text" ||
        grep -qE "__(DATE|TIME|TIMESTAMP)__|_Pragma.*pop_macro|#embed|pch_preprocess" "$work/text"; then
        sh -c "$1" >"$work/text" && ! grep -q pch_preprocess "$work/text" || return
    fi
    grep -a '^# 1 "[^<]' "$work/text" >>"$work/entered" && "$ccache" --hash-file "$work/text"
}

# Whether a file is what another command may be making of the same source, such as an object with -fPIC.
is_anothers() {
    $is_named && case $1 in *.o | *.lo | *.ptx | *.cubin | *.fatbin | "${object%.*}".?*.d) true ;; *) false ;; esac
}

# Prints the files that the command or its plan names and that exist now, such as a library of bitcode. Programs are left out.
named_files() {
    grep -hoE '"[^"]*"|[^ "=,]+' "$work/words" "$work/plan" | sed -E 's/^"(-[^=]*=)?//; s/"$//' | while read -r word; do
        [ ! -f "$word" ] || [ -x "$word" ] || [ "$word" -ef "$object" ] || is_anothers "$word" || printf '%s\n' "$word"
    done
}

# Prints the sizes of the programs that the plan runs, which takes no reading. nvcc's plan does not name the assembler.
program_sizes() {
    { sed -nE 's/^(#\$)? "([^"]*)".*/\2/p; s/^(#\$)? ([^ "=]+) .*/\2/p' "$work/plan" && echo as; } | sort -u |
        while read -r program; do command -v "$program"; done | tr '\n' '\0' | xargs -0 wc -c | awk '{ print $1 }'
}

# Of whole files, since what the passes skipped can show too, as in a checksum among debugging information.
digest_inputs() {
    tr '\n' '\0' <"$work/inputs" | xargs -0 cat | "$ccache" --hash-file -
}

use_nvccs_path() {
    nvccs_path=$(sed -n 's/^#\$ PATH=//p' "$work/answer")
    PATH=${nvccs_path:-$PATH}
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
    use_nvccs_path
    sed -nE '/^#\$ .* -E -x c|^ .*\/cc1(plus)?"? -E |^ .* "-cc1" .*"-E" /{
        s/^#\$//; s/(.*) "?-o"? ("([^"\\]|\\.)*"|[^ ]*)/\1/; p
    }' "$work/plan" >"$work/passes"
    [ -s "$work/passes" ] || exit
    while read -r pass; do
        [ -z "$nvccs_path" ] || sh -c "$pass -###" 2>&1
        digest_pass "$pass" </dev/null || exit
    done <"$work/passes"
    program_sizes
    # Clang writes all but ASCII in octal.
    cut -d '"' -f 2 "$work/entered" | grep -v '/$' | sort -u | sed 's/\\\([0-7]\{3\}\)/\\0\1/g' | tr '\n' '\0' |
        xargs -0 printf '%b\n' >"$work/sources"
    named_files | sort -u - "$work/sources" >"$work/inputs"
    digest_inputs | tee "$work/digest"
)

# pip builds in a new temporary folder each time. Sets $fleeting to it, or else to the mark that takes its place in a key.
find_fleeting_folder() {
    fleeting=$(printf '%s\n' "$object" "$PWD/" | sed -nE "s#^(${TMPDIR:-/tmp}/(\.?tmp|pip-)[A-Za-z0-9_.-]+)/.*#\\1#p" | head -n 1)
    case $block in "$fleeting"/*) fleeting=@FLEETING@ ;; esac
}

# Writes $work/key.i, and fails if there is no telling.
make_key() {
    : >"$work/began" && plan "$@" && find_fleeting_folder && description=$(describe "$@") || return
    printf %s "$description" | sed "s#$fleeting#@FLEETING@#g" | "$ccache" --hash-file - >"$work/key.i" && [ -s "$work/key.i" ]
} </dev/null 2>/dev/null

# Whether inline assembly names a file, once macros are expanded and strings are joined. That takes the whole preprocessor,
# so it is asked only on a miss: what is never kept is never a hit.
assembler_reads_files() (
    export LC_ALL=C
    use_nvccs_path
    while read -r pass; do
        # What nvcc makes for a GPU is PTX, which has no such directive.
        case ${nvccs_path:+$pass} in *' -D__CUDA_ARCH__='*) continue ;; esac
        sh -c "$pass" </dev/null >"$work/text" || exit 0
        ! grep -av '^#' "$work/text" | tr -d ' \t\n' | sed -E 's/\)?"R?"\(?//g' | grep -aqiE '\.incbin|\.include["\\]' || exit 0
    done <"$work/passes"
    exit 1
)

# Whether the run left only its two files, from inputs that held still, and a later run could do with the same.
is_repeatable() {
    [ -f "$object" ] && ! grep -qF "$fleeting" "$object" && [ "$(digest_inputs)" = "$(cat "$work/digest")" ] || return
    { named_files && printf '%s\n' "${object%.*}".*; } | grep -vxF -f "$work/sources" | while read -r file; do
        # A clock may be too coarse to show that a file is newer, so it must be older.
        [ ! -f "$file" ] || [ "$work/began" -nt "$file" ] || is_anothers "$file" ||
            [ "$file" -ef "$object" ] || [ "$file" -ef "$dependencies" ] || exit
    done
}
