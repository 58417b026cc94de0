# Part of launch.sh and start.sh: fails the test, and records why.
# shellcheck shell=sh disable=SC2154 # They set what seems unset.

# A signal is the one ending that neither WILL_FAIL nor a regular expression can turn into a pass.
gpu_ci_fail() {
    printf '%s\n' "$1" >&2
    printf '%s' "$1" > "$gpu_ci_record.reason"
    kill -KILL $$
}
