# Starts one test: launch.sh KEY NUMBER NAME PROGRAM [ARGUMENT]...
# It forks nothing and becomes the test, so that a crash reaches CTest as a crash.
# Its variables have a prefix, since assigning to one that is exported would change the test's environment.
# shellcheck shell=sh source-path=SCRIPTDIR disable=SC2154 # settings.sh sets what seems unset.
gpu_ci_folder=${0%/*}
gpu_ci_declared=$gpu_ci_folder/records/$1.declared
gpu_ci_record=$gpu_ci_folder/records/$2
gpu_ci_program=$4
printf '%s' "$3" > "$gpu_ci_record.name"
shift 4
# shellcheck source=/dev/null # TestLauncher writes it.
. "$gpu_ci_folder/settings.sh"
. "$gpu_ci_folder/fail.sh"
# A defect that another run does not show is still one.
if [ -s "$gpu_ci_record.reason" ]; then
    [ ! -f "$gpu_ci_record.log" ] || cat "$gpu_ci_record.log"
    gpu_ci_fail "$(cat "$gpu_ci_record.reason")"
fi

# Where CTest looks, and as late, since a fixture may have built the program.
gpu_ci_find() {
    gpu_ci_path=$gpu_ci_program
    case $gpu_ci_path in */*) ;; *) gpu_ci_path=./$gpu_ci_path ;; esac
    for gpu_ci_each in . ${GPU_CI_CTEST_CONFIGURATION:-Release Debug MinSizeRel RelWithDebInfo}; do
        [ "$gpu_ci_each" = . ] && gpu_ci_found=$gpu_ci_path || gpu_ci_found=${gpu_ci_path%/*}/$gpu_ci_each/${gpu_ci_path##*/}
        [ -f "$gpu_ci_found" ] && return
    done
    case $gpu_ci_program in */*) return 1 ;; esac
    gpu_ci_rest=$GPU_CI_CTEST_PATH:
    while [ -n "$gpu_ci_rest" ]; do
        gpu_ci_found=${gpu_ci_rest%%:*}/$gpu_ci_program
        [ -f "$gpu_ci_found" ] && [ -x "$gpu_ci_found" ] && return
        gpu_ci_rest=${gpu_ci_rest#*:}
    done
    return 1
}

gpu_ci_find || gpu_ci_fail "Unable to find executable: $gpu_ci_program"
[ -x "$gpu_ci_found" ] || gpu_ci_fail "Unable to start $gpu_ci_program: it is not executable"
case $gpu_ci_found in /*) ;; *) gpu_ci_found=$PWD/${gpu_ci_found#./} ;; esac
set -- /bin/sh "$gpu_ci_folder/start.sh" "$gpu_ci_record" "$gpu_ci_found" "$@"
unset GPU_CI_CTEST_PATH GPU_CI_CTEST_CONFIGURATION

if [ -n "$gpu_ci_shares" ]; then . "$gpu_ci_folder/cards.sh"; else . "$gpu_ci_folder/numbers.sh"; fi
[ -z "$gpu_ci_sanitizer" ] || . "$gpu_ci_folder/sanitize.sh"
exec "$@"
