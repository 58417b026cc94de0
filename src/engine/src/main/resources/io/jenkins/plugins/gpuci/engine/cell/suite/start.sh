# Becomes a test's program, or fails the test: start.sh RECORD PROGRAM [ARGUMENT]...
# A shell that cannot start a program exits with 126 or 127, which WILL_FAIL would take for the program's own failure.
# shellcheck shell=sh source-path=SCRIPTDIR
gpu_ci_record=$1
shift
. "${0%/*}/fail.sh"
# Where sh is bash, a failed exec would otherwise skip the trap.
# shellcheck disable=SC3044 # Only where sh is bash.
[ -z "$BASH_VERSION" ] || shopt -s execfail
trap 'gpu_ci_fail "Unable to start $1"' EXIT
exec "$@"
