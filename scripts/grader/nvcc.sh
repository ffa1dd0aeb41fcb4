# shellcheck shell=bash
# The stage of scripts/grade that needs nvcc, but no card.
: "${work:=}" "${file:=}" "${arch:=}" "${unjudged:=}" "${nvcc_fault:=}"

# The course's oldest cards, oldest first. CUDA 13 has dropped the first.
OLD_ARCHS=(60 75)
declare -A CARD_OF=([60]='a P100' [75]='a T4')
declare -a right
nvcc_job=''

# Runs beside the emulator. Leaves cuda.o and cuda.log, and sm_75.log and so on.
start_nvcc() {
    {
        local old
        [ -n "$unjudged" ] || compile cuda
        for old in "${OLD_ARCHS[@]}"; do
            [[ -e $work/cuda.o && $old -lt $arch && $(nvcc_run --list-gpu-arch) == *compute_$old* ]] || continue
            as=sm_$old gencode=-arch=sm_$old compile cuda -cubin -Wno-deprecated-gpu-targets
        done
    } &
    nvcc_job=$!
}

# A refusal counts only from an nvcc that takes a right file.
await_nvcc() {
    wait "$nvcc_job"
    if [[ ! -e $work/cuda.o ]] && ! compiles_known_file cuda; then
        nvcc_fault="nvcc fails on a right file too (--no-nvcc does without it): $(first_error "$work/known.log")"
        return
    fi
    [[ ${stages[*]} == *nvcc* ]] || stages+=(nvcc)
    [ -e "$work/cuda.o" ] || reject_build 'nvcc refuses it' "$work/cuda.log"
}

# refused_launches ARCH LOG: see launches.awk. A file that asks the card how large a block may be, or
# how much shared memory it may opt in to, gets another answer than the emulator's.
refused_launches() {
    ! nm "$work/emu.o" 2>/dev/null | grep -Eq 'cudaFuncGetAttributes|cudaOccupancyMaxPotentialBlockSize' || return 0
    cat "$work"/*/launches 2>/dev/null | c++filt -p >"$work/launches"
    c++filt -p <"$2" >"$work/needs"
    awk -v arch="$1" -v asks="$(grep -c PerBlockOptin "$file")" -f scripts/grader/launches.awk "$work/needs" "$work/launches"
}

check_launches() {
    local function place what arithmetic
    while IFS=$'\t' read -r function place what arithmetic; do
        [[ " ${right[*]} " == *" $function "* ]] || continue
        as_feedback "
A launch that the card (sm_$arch) would refuse, $place:

$what.
$(fold -s -w 98 <<<"$arithmetic" | sed 's/^/  /; s/ $//')"
        reject "$function" "$place: $what"
    done < <(refused_launches "$arch" "$work/cuda.log")
}

note_old_cards() {
    local old objection
    for old in "${OLD_ARCHS[@]}"; do
        [ -e "$work/sm_$old.log" ] || continue
        if [ -e "$work/sm_$old.o" ]; then
            objection=$(refused_launches "$old" "$work/sm_$old.log" | head -n 1 | cut -f 3)
        else
            objection=$(first_error "$work/sm_$old.log")
        fi
        [ -z "$objection" ] || as_feedback "A note: ${CARD_OF[$old]} (sm_$old) would refuse it: $objection"
    done
}
