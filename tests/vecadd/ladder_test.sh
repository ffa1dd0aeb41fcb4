#!/usr/bin/env bash
# Every variant of exercise 1, on awkward sizes and with awkward blocks.
. tests/lib.sh

sweep ex1_vecadd --pinned
for block in 1 33 1024; do
    check "ex1_vecadd --block $block" "$BIN/ex1_vecadd" --check --size 2051 --block $block --variant core
done
check "minimal.cu checks its own sums" exits 0 '^1000 sums, 0 wrong$' "$BIN/minimal"

for program in minimal three_blocks; do
    sed 's/<<<[^,]*,/<<<0,/' "ex1_vecadd/$program.cu" >"$WORK/refused.cu"
    scripts/emucc "$WORK/refused.cu" -o "$WORK/refused" && EMU_CHECKS=off "$WORK/refused" 2>"$WORK/said"
    check "$program.cu does not blame a refused launch on a missing GPU" \
        test "$? $(grep -c 'no GPU' "$WORK/said")" = '3 0'
    [ ! -x "$BINDIR/$program" ] || check "$program.cu says what to do with no GPU" \
        exits 3 "With no GPU, run bin/emu/$program" env CUDA_VISIBLE_DEVICES= "$BINDIR/$program"
done
