# shellcheck shell=bash
# Runs the steps of a check, in the foreground or beside it. Those still running end when the script does.

declare -A running=()
trap 'kill -- "${running[@]/#/-}" 2>/dev/null || true' EXIT

announce() {
    echo "== $* ($((SECONDS / 60)) min in)"
}

# step CMD...
step() {
    announce "$@"
    "$@"
}

# start NAME CMD...: runs it in the background, in its own process group, with NAME before each line that it prints.
start() {
    local name=$1 line
    shift
    announce "$name: $*"
    set -m
    ("$@" 2>&1 | while IFS= read -r line || [[ -n $line ]]; do echo "$name: $line"; done) </dev/null &
    running[$name]=$!
    set +m
}

# finish NAME: waits for it, and fails if it did.
finish() {
    if ! wait "${running[$1]}"; then
        echo "error: $1 failed. See the lines above that start with '$1:'" >&2
        return 1
    fi
    unset "running[$1]"
    announce "$1: done"
}
