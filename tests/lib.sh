# shellcheck shell=bash
# What every *_test.sh starts from. A test prints one line: "ok NAME", "FAIL NAME" or "skip NAME".
# It runs from the top of the checkout. $BIN holds the programs of the back end under test, $EMU
# those of the emulator, and $WORK is an empty folder of its own.

: "${BACKEND:=emu}" "${BUILD:=build}" "${BINDIR:=bin}" "${MATRICES:=../shared/matrices}"
EMU=$BINDIR/emu
BIN=$BINDIR/$BACKEND
[ "$BACKEND" != cuda ] || BIN=$BINDIR
export BACKEND BUILD BINDIR MATRICES EMU BIN

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# check NAME COMMAND...: passes if the command does. A failure shows what it printed.
check() {
    local name=$1 said
    shift
    if said=$("$@" 2>&1); then
        echo "ok $name"
    else
        echo "FAIL $name"
        printf '%s\n' "$said" | tail -n 40 | sed 's/^/    /'
    fi
}

# skip NAME REASON
skip() {
    echo "skip $1: $2"
}

# exits STATUS PATTERN COMMAND...: the command ends in that status, and a line that it prints
# matches the extended regular expression.
exits() {
    local want=$1 pattern=$2 said status=0
    shift 2
    said=$("$@" 2>&1) || status=$?
    printf '%s\nstatus %s; wanted %s and /%s/\n' "$said" "$status" "$want" "$pattern"
    [ "$status" = "$want" ] && grep -Eq -e "$pattern" <<<"$said"
}

# lacks PATTERN FILE: no line of the file matches.
lacks() {
    grep -E -e "$1" "$2"
    [ $? = 1 ]
}

# refuses PATTERN COMMAND...: status 2, one matching line on standard error, and no other output.
refuses() {
    local pattern=$1 status=0
    shift
    "$@" >"$WORK/refuses.out" 2>"$WORK/refuses.err" || status=$?
    cat "$WORK/refuses.out" "$WORK/refuses.err"
    echo "status $status; wanted 2 and one line with /$pattern/"
    [ "$status" = 2 ] && [ ! -s "$WORK/refuses.out" ] &&
        [ "$(wc -l <"$WORK/refuses.err")" = 1 ] && grep -Eq -e "$pattern" "$WORK/refuses.err"
}

# cell FILE VARIANT COLUMN: that cell of the variant's last row in a result CSV without quotes.
cell() {
    awk -F, -v variant="$2" -v name="$3" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        $2 == variant { value = $column }
        END { print value }' "$1"
}

# holds EXPRESSION: an awk condition on numbers, such as "3.9 < 4.02 && 4.02 < 4.1".
holds() {
    echo "wanted $1"
    awk "BEGIN { exit !($1) }"
}

# sweep EXERCISE OPTION...: --check prints a test's line for each variant by itself.
sweep() {
    "$BIN/$1" --check "${@:2}" || echo "FAIL $1 --check ended with status $?"
}
