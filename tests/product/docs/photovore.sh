#!/usr/bin/env bash
# The program as the manual's commands meet it, except that videos and the longest sweep are cut short, a server
# takes a free port, and a window or a server is stopped once it is up.
set -euo pipefail

# until_up CHECK CMD...
until_up() {
    "${@:2}" 2>up.log &
    local pid=$!
    until $1; do
        kill -0 "$pid" || { cat up.log >&2 && exit 1; }
        sleep 0.1
    done
    kill "$pid"
    wait "$pid" || true
}
is_listening() { grep -q '^listening on' up.log; }
has_window() { xdotool search --name ' - Photovore$' >/dev/null; }

case "$* " in
"record "* | "sweep aggregation "*)
    arguments=()
    for argument; do
        [[ ${previous:-} == --seconds ]] && arguments+=(0.1) || arguments+=("$argument")
        previous=$argument
    done
    exec "$PROGRAM" "${arguments[@]}"
    ;;
*" --server "*)
    "$PROGRAM" serve bumper.xml --listen 127.0.0.1:0 2>server.log &
    trap 'kill %1' EXIT
    until address=$(grep -o 'http://127.0.0.1:[0-9]*' server.log); do kill -0 $! && sleep 0.1 || exit 1; done
    until_up has_window "$PROGRAM" "${@/*127.0.0.1:7878/$address}"
    ;;
"serve "*) until_up is_listening "$PROGRAM" "$@" --listen 127.0.0.1:0 ;;
"run "* | "check "* | "replay "* | "sweep "* | "link "* | "firmware "* | -*) exec "$PROGRAM" "$@" ;;
*) until_up has_window "$PROGRAM" "$@" ;;
esac
