#!/bin/sh
# Runs a command with only loopback, an empty /srv and /tmp, the real home read-only, and none of
# the hosts' machine-wide settings. All that it started ends with it.
exec unshare --map-root-user --net --mount --pid --mount-proc --kill-child sh -ec '
    ip link set lo up
    mount --rbind -o ro "$HOME" "$HOME"
    for folder in /srv /tmp /etc/claude-code /etc/codex /etc/gemini-cli /etc/opencode; do
        if [ -d $folder ]; then mount -t tmpfs empty $folder; fi
    done
    "$@"' isolate "$@"
