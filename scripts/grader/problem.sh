# shellcheck shell=bash
# Finding the checkout, its build and its problems. A problem is a folder with a spec.c: an exercise,
# a practice problem inside one, or an instructor's own, anywhere on the disk.

CHECKOUT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
[[ ${BUILD:=build} != *-conda*-linux-* ]] || BUILD=build # conda's compilers export it, as a platform's name

refuse() {
    printf '%s: %s\n' "${0##*/}" "${1//[[:cntrl:]]/?}" >&2
    exit 2
}

# Prints each exercise's folder, followed by those of its practice problems.
list_problems() (
    cd "$CHECKOUT" || exit
    for exercise in ex*_*/; do
        for folder in "$exercise" "$exercise"practice/*/; do
            [ ! -f "$folder/student.cu" ] && [ ! -f "$folder/spec.c" ] || echo "${folder%/}"
        done
    done
)

# find_problem EX prints the folder of 2, ex2_matvec, sum, or a path from the current directory.
# A folder inside the checkout is printed relative to it, and any other in full.
find_problem() {
    local folder
    for folder in $(list_problems); do
        if [[ $1 == "${folder##*/}" || $1 == "$folder" || "ex$1" == "${folder%%_*}" ]]; then
            echo "$folder"
            return
        fi
    done
    [[ -n $1 && -f $1/spec.c ]] && realpath --relative-base="$CHECKOUT" -- "$1"
}

# choose_problems [EX]... sets `problems` to their folders, or to the whole course's.
choose_problems() {
    local ex folder
    problems=()
    for ex in "$@"; do
        folder=$(find_problem "$ex") || refuse "'$ex' names no exercise, practice problem or folder with a spec.c"
        problems+=("$folder")
    done
    [ $# != 0 ] || mapfile -t problems < <(list_problems)
}

# problem_header FOLDER prints the path of the student's contract: ex2_matvec/matvec.h.
problem_header() {
    local name=${1##*/}
    [ -f "$1/$name.h" ] || name=${name#ex*_}
    printf '%s\n' "$1/$name.h"
}

# problem_name FOLDER prints the shortest EX for it: 2, sum, or the folder itself.
problem_name() {
    local name=${1##*/} number=${1%%_*}
    case $1 in
    ex*_*/practice/*) echo "$name" ;;
    ex*_*) echo "${number#ex}" ;;
    *) printf '%s\n' "$1" ;;
    esac
}
