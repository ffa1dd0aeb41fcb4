#!/usr/bin/env bash
# The emulator blames the right line for each mistake in mistakes_*.cu, for the right reason.
# shellcheck source=tests/lib.sh
. tests/lib.sh

mistakes=$BUILD/emu/tests/emu/mistakes

# Prints "name file:line pattern" for each comment of the form that mistakes.h describes.
expectations() {
    awk 'FNR == 1 { file = FILENAME; sub(/.*\//, "", file) }
        match($0, /\/\/ [a-z_]+: /) {
            names[++waiting] = substr($0, RSTART + 3, RLENGTH - 5)
            patterns[waiting] = substr($0, RSTART + RLENGTH)
        }
        !/^ *\/\// {
            for (i = 1; i <= waiting; i++) print names[i], file ":" FNR, patterns[i]
            waiting = 0
        }' tests/emu/mistakes_*.cu
}

while read -r name place pattern; do
    limit='' status=1
    [[ $pattern == warning:* ]] && status=0
    [[ $name == endless* ]] && limit=0.2
    EMU_TIME_LIMIT=$limit check "finds $name" exits "$status" "^$place: .*$pattern" "$mistakes" "$name"
done < <(expectations)

check "every case has its expectation" \
    holds "$(expectations | wc -l) == $(cat tests/emu/mistakes_*.cu | grep -c '^[A-Z]*_CASE(')"
check "a finding comes with advice" exits 1 '^  .*test the index' "$mistakes" past_end

check "lanes that all store a sum are told to let one" \
    exits 1 'let one lane store' "$mistakes" every_lane_stores

# lines COUNT PATTERN CASE...: that many of the lines that it prints match.
lines() {
    "$mistakes" "${@:3}" >"$WORK/said" 2>&1
    cat "$WORK/said"
    [ "$(grep -Ec "$2" "$WORK/said")" = "$1" ]
}
check "a line is warned of once" lines 1 warning: times_zero times_zero
check "a race is not warned of as well" lines 0 warning: no_barrier
check "warnings come out before a finding" lines 16 warning: after_warnings
check "and leave its advice whole" lines 1 "^  Make the rows' length.* 32 bytes\.$" after_warnings
check "a warning stops nothing" lines 1 '^cudaSuccess' times_zero
check "it runs again after a finding is taken, even a crash" \
    lines 5 '^mistakes_' recurses two_barriers recurses lane_elsewhere no_barrier

to_file() {
    EMU_FINDINGS=$WORK/findings "$mistakes" past_end 2>"$WORK/said"
    [ ! -s "$WORK/said" ] && grep 'read in\[100\]' "$WORK/findings"
}
check "EMU_FINDINGS takes findings off standard error" to_file

for name in past_end no_barrier two_barriers lane_elsewhere used_after_free wrong_direction; do
    EMU_CHECKS=off check "EMU_CHECKS=off forgives $name" exits 0 '^cudaSuccess$' "$mistakes" "$name"
done
for pair in host_pointer:IllegalAddress misaligned:MisalignedAddress asserts:Assert; do
    EMU_CHECKS=off check "EMU_CHECKS=off gives a GPU's error for ${pair%:*}" \
        exits 0 "^cudaError${pair#*:}$" "$mistakes" "${pair%:*}"
done

# Each check can be turned off alone, and leaves the others on.
examples=(bounds:past_end pointers:wrong_direction unwritten:times_zero races:plain_sum
    streams:two_streams barriers:two_barriers masks:lane_elsewhere launches:unread_error
    endings:exits arithmetic:shifts)
for pair in "${examples[@]}"; do
    others=$(printf 'no-%s\n' "${examples[@]%:*}" | grep -v "${pair%:*}" | paste -sd,)
    EMU_CHECKS=no-${pair%:*} check "no-${pair%:*} forgives ${pair#*:}" lines 0 '^mistakes_' "${pair#*:}"
    EMU_CHECKS=$others check "${pair%:*} alone finds it" lines 1 '^mistakes_' "${pair#*:}"
done

EMU_WARP=64 check "EMU_WARP=64 finds a mask of 32 bits" \
    exits 1 'assumes 32 lanes' "$mistakes" short_warp
EMU_WARP=48 check "a bad EMU_WARP is refused" refuses '32 or 64' "$mistakes"
EMU_CHECKS=maybe check "a bad EMU_CHECKS is refused" refuses 'on or off' "$mistakes"
EMU_TIME_LIMIT=soon check "a bad EMU_TIME_LIMIT is refused" refuses seconds "$mistakes" past_end

"$BUILD/emu/tests/emu/junk" || echo "FAIL junk ended with status $?"
