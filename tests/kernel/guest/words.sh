# shellcheck shell=bash
# The words that the checks are written in. The first expectation that is not met ends the test.

TABLE=/run/table
# In seconds of the guest's time.
PATIENCE=60

# Nothing is ever written here, so a read of it is a sleep that starts no process.
mkfifo /run/silence
exec {silence}<>/run/silence
pause() { read -r -t "$1" -u "$silence" || true; }

passed() { echo "ok    $*"; }

fail() {
    echo "FAIL  $*"
    (cd $TABLE && grep '' ./*) || true
    SYSTEMD_COLORS=0 journalctl --no-pager --output short-monotonic --lines 40 --no-hostname
    exit 1
}
trap 'fail "line $LINENO: $BASH_COMMAND"' ERR

# The expectations take a pattern and a command, and leave what it printed in $seen.
prints() {
    seen=$("${@:2}" 2>&1) || true
    # shellcheck disable=SC2053 # It is a pattern.
    [[ $seen == $1 ]]
}
expect() { prints "$@" || fail "\"${*:2}\" printed \"$seen\", not \"$1\""; }

expect_refusal() {
    ! seen=$("${@:2}" 2>&1) || fail "\"${*:2}\" succeeded"
    [[ $seen == *"$1"* ]] || fail "\"${*:2}\" printed \"$seen\", without \"$1\""
}

await() {
    local deadline=$((SECONDS + PATIENCE))
    until prints "$@"; do
        ((SECONDS < deadline)) || fail "\"${*:2}\" still prints \"$seen\", not \"$1\""
        pause 0.5
    done
}

quietly() { seen=$("$@" 2>&1) || fail "\"$*\" failed: $seen"; }

as() { setpriv --reuid "$1" --regid "$1" --init-groups "${@:2}"; }

# Runs a command as the builder, who gives these answers, one a word.
answering() { tr ' ' '\n' <<<"$1" | as builder "${@:2}"; }

# What the simulator knows to be so, and what is done to it.
table() { echo "$(<"$TABLE/$1")"; }
order() { echo "$*" >/run/orders; }

# What the services believe.
board() { busctl get-property org.cyberchess.Board1 /org/cyberchess/Board1 org.cyberchess.Board1 "$1"; }
game() { busctl get-property org.cyberchess.Game1 /org/cyberchess/Game1 org.cyberchess.Game1 "$1"; }

unit() { systemctl show --value --property "$2" "$1"; }
await_services() {
    await "$1" unit cess-hwd ActiveState
    await "$1" unit cessd ActiveState
}

# Gives a node of machine.dts to its driver, or takes it away.
attach() { echo "$2" >"/sys/bus/platform/drivers/relay-$1/bind"; }
detach() { echo "$2" >"/sys/bus/platform/drivers/relay-$1/unbind"; }
