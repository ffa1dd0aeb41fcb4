# shellcheck shell=bash
# The lessons keep up with the code. `make check-lessons` also runs their commands.
source tests/lib.sh

# has_picture PAGE RUNG: the rung has a section, with a fenced block that names no language.
has_picture() {
    awk -v heading="## \`$2\`" '/^## / { inside = index($0, heading) == 1 }
        /^```/ && (fenced = !fenced) && inside && $0 == "```" { found = 1 } END { exit !found }' "$1"
}

teaches_every_rung() {
    local rung kind missing=0 rungs
    rungs=$("$EMU/$1" --list)
    while read -r rung kind _; do
        case $kind in
        core) grep -qF "**\`$rung\`**" "$1/README.md" ;;
        tuned) has_picture "$1/tuned/README.md" "$rung" ;;
        esac || { echo "no section with a picture for $rung" && missing=1; }
    done <<<"${rungs:?}"
    return $missing
}
for exercise in ${EXERCISES:-$(echo ex*_*)}; do
    check "the lesson of $exercise has every rung" teaches_every_rung "$exercise"
done

mapfile -t pages < <(find README.md docs ex*_* -name '*.md')

links_lead_somewhere() {
    local page target broken=0
    while IFS=: read -r page target; do
        [ -e "$(dirname "$page")/${target#](}" ] || { echo "$page: ${target#](}" && broken=1; }
    done < <(grep -oE '\]\([A-Za-z0-9_./-]+[)#]' "${pages[@]}" | sed 's/.$//')
    return $broken
}
check 'every link in the docs leads to a file' links_lead_somewhere

for page in "${pages[@]}"; do
    ! grep -q '^<!-- from ' "$page" ||
        check "$page quotes its listings from the source" awk -f tests/course/listings.awk "$page"
done

printf '%s\n' 'one' '    two' 'three' >"$WORK/source.cu"
printf '%s\n' '<!-- from source.cu -->' '```cuda' one three '```' >"$WORK/stale.md"
check 'a listing that leaves out a line in silence is found' \
    exits 1 'stale.md:3: .* not in source.cu' awk -f tests/course/listings.awk "$WORK/stale.md"

three_jobs() {
    "$BIN/three_blocks" | tail -n 3 | tr -s ' ' | diff - <(
        echo 'block 0: a + b 11 22 33 44 55 66 77 88'
        echo 'block 1: a - b 9 18 27 36 45 54 63 72'
        echo 'block 2: a * b 10 40 90 160 250 360 490 640'
    )
}
[[ ${EXERCISES:-ex1} != *ex1* ]] || check 'of three blocks one adds, one subtracts and one multiplies' three_jobs

full_on_a_t4() {
    "$EMU/ex1_vecadd" --explain --variant throttled --card t4 | grep 'Occupancy: .*100%'
}
[[ ${EXERCISES:-ex1} != *ex1* ]] || check 'throttled leaves a T4 full, as its lesson says' full_on_a_t4

# ---- Nothing is needed before it is taught ----

source scripts/course/commands.sh

# names_in FILE...: the words of CUDA, of C++ and of the course's own gpu.h in their code.
names_in() {
    local cuda='__\w+|cuda[A-Z]\w+|atomic\w+|(thread|block|grid)(Idx|Dim)|dim3|(make_)?(float|double|u?int)[234]'
    local wmma='\w+_sync|\w*fragment|accumulator|matrix_[ab]|\w+_major'
    local others='template|namespace|auto|static_assert|unroll|f?m(in|ax|a)f?|expf|FLT_\w+|CUDA_CHECK|blocks_for'
    sed 's|//.*||' "$@" | grep -owE "$cuda|$wmma|$others" | sort -u
}

# taught_before PROBLEM PAGE...
taught_before() {
    local name names missing=0 solutions
    mapfile -t solutions < <(solutions_of "$1")
    names=$(names_in "${solutions[@]:?}")
    for name in ${names:?}; do
        grep -qw -e "$name" "${@:2}" || { echo "no page so far has $name" && missing=1; }
    done
    return $missing
}

if [ -d scripts/course/solutions ]; then
    pages=()
    for problem in $(list_problems); do
        [ -d "scripts/course/solutions/${problem##*/}" ] || continue # one from make new
        [ ${#pages[@]} = 0 ] || check "${pages[-1]} leads on to ${problem##*/}, as make progress does" \
            grep -q "${problem##*/}/README.md)" "${pages[-1]}" "${lesson:-}"
        lesson=$problem/README.md
        mapfile -t -O ${#pages[@]} pages < <(ls "$lesson" "$problem/tuned/README.md" 2>/dev/null)
        check "what the solutions of ${problem##*/} use has been taught by then" taught_before "$problem" "${pages[@]}"
    done
fi
