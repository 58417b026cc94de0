#!/bin/sh
# The work of debugOverSsh. FOLDER holds the file "keys". GPU_CI_TMATE_RELAY names the relay's settings.
# Usage: debug-over-ssh.sh FOLDER open | wait SECONDS DEADLINE_TEXT | close
set -eu
folder=$1

fail() {
    echo "$1" >&2
    exit 1
}

# A socket's path is limited to about 100 bytes, so it cannot be beside the workspace.
private_folder() {
    cat "$folder/private-folder"
}

session() {
    tmate -S "$(private_folder)/socket" "$@"
}

address() {
    session display -p '#{tmate_ssh}'
}

open_session() {
    command -v tmate >/dev/null || fail 'The agent has no tmate on its PATH. Install it there.'
    # Without this setting tmate would call the public relay.
    grep -Eq '^[^#]*tmate-server-host[[:space:]]+["'\'']?[[:alnum:]]' "$GPU_CI_TMATE_RELAY" ||
        fail 'The relay credential does not set tmate-server-host. Name your own relay there; the public one has closed.'
    close_session
    mktemp -d /tmp/gpu-ci-tmate.XXXXXX >"$folder/private-folder"
    tr -d '\r' <"$GPU_CI_TMATE_RELAY" >"$(private_folder)/relay.conf"
    session -f "$(private_folder)/relay.conf" -a "$folder/keys" new-session -d

    # "tmate wait tmate-ready" would wait for ever for a relay that is down.
    give_up=$(($(date +%s) + ${GPU_CI_TMATE_CONNECT_SECONDS:-30}))
    until [ -n "$(address)" ]; do
        if [ "$(date +%s)" -ge $give_up ]; then
            fail 'The relay did not answer. Check the host, port and fingerprints in the relay credential.'
        fi
        sleep 1
    done
}

wait_for_user() {
    deadline=$(($(date +%s) + $1))
    go_on=$(private_folder)/continue
    echo "The build is waiting for you until $2."
    echo "To connect:       $(address)"
    echo "To let it go on:  touch $go_on   (or end the shell)"
    while [ ! -e "$go_on" ] && session has-session 2>/dev/null; do
        if [ "$(date +%s)" -ge $deadline ]; then
            echo 'Time is up.'
            break
        fi
        sleep 1
    done
}

close_session() {
    [ -s "$folder/private-folder" ] || return 0
    session kill-server 2>/dev/null || true
    rm -rf "$(private_folder)" "$folder/private-folder"
    echo 'The SSH session is closed.'
}

case $2 in
    open) open_session ;;
    wait) wait_for_user "$3" "$4" ;;
    close) close_session ;;
esac
