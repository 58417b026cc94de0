# shellcheck shell=bash
# What the clusters' start scripts share.

readonly ended=$GPU_CI_LAB/log/ended

# daemon NAME COMMAND...: in a session of its own, out of reach of a terminal's signals.
daemon() {
    { setsid --wait "${@:2}" || echo "$1 ended with status $?" >>"$ended"; } >"$GPU_CI_LAB/log/$1.log" 2>&1 &
}

# await COMMAND...: until it succeeds, or a daemon fails.
await() {
    local deadline=$((SECONDS + 180))
    until "$@"; do
        if [ -e "$ended" ] || [ $SECONDS -ge $deadline ]; then
            echo "Gave up waiting for: $*"
            return 1
        fi
        sleep 0.2
    done
}
