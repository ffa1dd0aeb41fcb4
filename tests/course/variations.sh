# shellcheck shell=bash
# Grades variations on the course's solutions, after tests/lib.sh.
source scripts/course/commands.sh
scripts/grade --build 1 || exit

# vary EX NUMBER SED: grades that solution, as the script changes it. Prints the feedback, and sets
# `result`.
vary() {
    local original file
    original=$(solutions_of "$(find_problem "$1")" | sed -n "$2p")
    file=$(mktemp "$WORK/XXXXXX.cu") result=$file.json
    sed -E "$3" "$original" >"$file" || return
    ! cmp -s "$original" "$file" || { echo "'$3' changes nothing in $original" && return 1; }
    scripts/grade --no-build --no-nvcc --quick --json "$result" "$1" "$file"
    [ -s "$result" ]
}

is_rejected() {
    local result
    vary "$1" "$2" "$3" >"$WORK/$BASHPID" || { cat "$WORK/$BASHPID" && return 1; }
    cat "$WORK/$BASHPID"
    [[ $(json_field "$result" verdict) == fail && $(json_field "$result" score) == 0 ]] &&
        [[ $(json_field "$result" reason) != *compile* ]] &&
        grep -Eq -e "$4" "$WORK/$BASHPID"
}

stops_at() {
    local result
    vary "$1" "$2" "$3" && [ "$(json_field "$result" level)" = "$4" ]
}

# wrong WHAT EX NUMBER SED PATTERN: it fails, earns nothing, and the feedback matches.
wrong() {
    in_turn check "$2: rejects $1" is_rejected "${@:2}"
}

# earns WHAT EX NUMBER SED LEVEL: that is the highest level which it reaches.
earns() {
    in_turn check "$2: $1 reaches \"$5\"" stops_at "${@:2}"
}
