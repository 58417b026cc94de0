# Part of launch.sh: runs the test under compute-sanitizer, and ends as the test did unless there is a defect.
# shellcheck shell=sh disable=SC2154 # launch.sh and settings.sh set what seems unset.
[ -x "$gpu_ci_sanitizer" ] || gpu_ci_fail "There is no $gpu_ci_sanitizer. Add the component compute-sanitizer to withCuda."
: > "$gpu_ci_record.log"
: > "$gpu_ci_record.status"

# The sanitizer expands a single % in a path, and a branch's workspace may have one.
gpu_ci_log='' gpu_ci_rest=$gpu_ci_record.log
while [ "${gpu_ci_rest#*%}" != "$gpu_ci_rest" ]; do
    gpu_ci_log=$gpu_ci_log${gpu_ci_rest%%"%"*}%%
    gpu_ci_rest=${gpu_ci_rest#*%}
done

# It refuses an option that is given twice, so the user's replace these.
gpu_ci_options=
for gpu_ci_each in 'target-processes all' 'require-cuda-init no' 'check-exit-code no' 'launch-timeout 0' \
    'max-connections 1000'; do
    case $GPU_CI_SANITIZER_OPTIONS in
        *"--${gpu_ci_each% *}"[\ =]*) ;;
        *) gpu_ci_options="$gpu_ci_options --$gpu_ci_each" ;;
    esac
done

# The sanitizer's exit code hides a crash, and may be 0 for a test that failed or never ran. A shell inside it keeps the test's.
# Its words go to a file, out of reach of the test's regular expressions.
set -f
# shellcheck disable=SC2086,SC2016 # The options are words, and the inner shell expands its own script.
"$gpu_ci_sanitizer" --tool "$gpu_ci_tool" --log-file "$gpu_ci_log$gpu_ci_rest" \
    $gpu_ci_options $GPU_CI_SANITIZER_OPTIONS /bin/sh -c '"$@"; echo $? > "$0"' "$gpu_ci_record.status" "$@"

gpu_ci_clean=
while IFS= read -r gpu_ci_line; do
    case ${gpu_ci_line#========= } in
        'ERROR SUMMARY: 0 errors' | 'RACECHECK SUMMARY: 0 hazards'*)
            : > "$gpu_ci_record.checked"
            gpu_ci_clean=${gpu_ci_clean:-yes} ;;
        'Target application terminated before first'*) gpu_ci_clean=${gpu_ci_clean:-yes} ;;
        'ERROR SUMMARY: '* | 'RACECHECK SUMMARY: '* | 'Error: '* | 'Internal Sanitizer Error'*) gpu_ci_clean=no ;;
    esac
done < "$gpu_ci_record.log"
if [ "$gpu_ci_clean" != yes ] || ! read -r gpu_ci_status < "$gpu_ci_record.status"; then
    while IFS= read -r gpu_ci_line; do printf '%s\n' "$gpu_ci_line"; done < "$gpu_ci_record.log"
    gpu_ci_fail "compute-sanitizer did not pass this test"
fi
# shellcheck disable=SC3045 # dash, bash and BusyBox all have ulimit -c.
case $gpu_ci_status in
    129 | 13? | 14[0-3]) ulimit -c 0; kill -$((gpu_ci_status - 128)) $$ ;;
esac
exit "$gpu_ci_status"
