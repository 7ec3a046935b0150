#!/bin/sh
# run-fabtests PROVIDER ADDRESS SECONDS [EXCLUDED...]
#
# Runs the unit and functional cases that runfabtests.sh lists, with both ends at ADDRESS, and reports
# them in the Test Anything Protocol. That script itself needs bash, and gives a server only a second.
set -u
provider=$1 address=$2 seconds=$3
shift 3
bin=$(dirname "$0")/../bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# What a test exits with when the provider lacks what it tests: ENODATA and ENOSYS.
lacking='61|38'

listed() { sed -n "/^$1_tests=(/,/^)/ s/^[[:space:]]*\"\(.*\)\"\$/$1 \1/p" "$bin/runfabtests.sh"; }

is_excluded() {
    for pattern; do
        # shellcheck disable=SC2254
        case $name in $pattern) return ;; esac
    done
    false
}

# Unless they are told the size that they send anyway, these register 1 GB for buffers at each end.
size() {
    case $name in
        fi_multi_ep*) echo -S 256 ;;
        fi_inject_test* | fi_flood*) echo -S 1024 ;;
    esac
}

# start OUTPUT ARGUMENT...: becomes the case's program, so it is for a subshell.
start() {
    output=$1
    shift
    # shellcheck disable=SC2046
    exec timeout -s KILL "$seconds" "$bin"/$(echo "$name" | sed -E "s/(GOOD|SERVER)_ADDR/$address/g") \
        $(size) -p "$provider" "$@" > "$work/$output" 2>&1 < /dev/null
}

# A server that has ended stays a zombie until it is waited for.
is_running() { grep -qs '^State:.[^Z]' "/proc/$1/status"; }

# Some servers first wait for their client on TCP port 3000.
is_listening() {
    grep -qs ':0BB8 [0:]* 0A ' /proc/net/tcp /proc/net/tcp6 ||
        { rdma resource show cm_id && rdma resource show qp; } | grep -qE '(state LISTEN|type UD) .*comm fi_'
}

unit() {
    (start client)
    statuses=$?
}

functional() {
    (start server -s "$address") &
    server=$!
    # Not every server shows that it listens before it has met its client.
    for _ in 1 2 3 4 5 6 7 8 9 10; do
        sleep 1
        if ! is_running $server || is_listening; then break; fi
    done
    if is_running $server; then
        (start client -s "$address" "$address")
        statuses=$?
    fi
    wait $server
    statuses="$statuses $?"
}

{ listed unit && listed functional; } > "$work/cases"
echo "1..$(grep -c . "$work/cases")"
number=0
while read -r kind name; do
    number=$((number + 1)) began=$(date +%s) statuses=
    : > "$work/server" && : > "$work/client"
    if is_excluded "$@"; then
        echo "ok $number - $name # SKIP excluded"
        continue
    fi
    if [ "$kind" = unit ]; then unit; else functional; fi 2> /dev/null
    case $kind:$statuses in
        'unit:0' | 'functional:0 0') echo "ok $number - $name" ;;
        *)
            if echo "$statuses" | grep -qxE "( ?($lacking))+"; then
                echo "ok $number - $name # SKIP the provider $provider does not have what it tests"
            else
                echo "not ok $number - $name"
                for end in server client; do tail -n 9 "$work/$end" | sed "s/^/# $end: /"; done
                echo "# exit status: $statuses"
            fi
            ;;
    esac
    echo "# seconds: $(($(date +%s) - began))"
done < "$work/cases"
