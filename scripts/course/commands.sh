# shellcheck shell=bash
# What the course's commands share: finding solutions, and grading many files.

# shellcheck source=scripts/grader/problem.sh
source "$(dirname "${BASH_SOURCE[0]}")/../grader/problem.sh"

# solutions_of FOLDER prints a problem's solutions, lowest level first.
solutions_of() {
    local folder=$1/solutions
    [ -d "$folder" ] || folder=scripts/course/solutions/${1##*/}
    find "$folder" -name '[0-9]*.cu' 2>/dev/null | sort -V
}

# in_turn COMMAND... starts it in the background, as soon as a processor is free.
in_turn() {
    while [ "$(jobs -rp | wc -l)" -ge "${JOBS:-$(nproc)}" ]; do
        wait -n
    done
    "$@" &
}

# scripts/grade --json writes a key or a level a line. json_field FILE KEY prints nothing for null.
json_field() {
    sed -n -E "s/^  \"$2\": (null|\"?([^\"]*|.*[^\"])\"?),\$/\2/p" "$1" 2>/dev/null | sed 's/^null$//'
}

# json_levels FILE true|false prints the names of the levels that were reached, or were not.
json_levels() {
    sed -n -E "s/^ *\{\"name\": \"(.*)\", \"passed\": ($2),.*/\1/p" "$1" 2>/dev/null
}
