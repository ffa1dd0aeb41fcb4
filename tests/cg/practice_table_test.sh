#!/usr/bin/env bash
# A solve passes over its arrays hundreds of times, so their size over its time is no bandwidth.
source tests/lib.sh

"$BUILD/emu/tests/cg/solve_table" --variant student --size 50 --repeat 1 --csv "$WORK/solve.csv" >"$WORK/table"
check "solve's row is timed" holds "$(cell "$WORK/solve.csv" student kernel_ms) > 0"
check 'but has no rate' test -z "$(cell "$WORK/solve.csv" student rate)"
check 'and its table no column for one' exits 0 '^variant +kernel +with copies +check' cat "$WORK/table"
check 'with no other row, it says how to run the student' refuses 'give --variant student' "$BUILD/emu/tests/cg/solve_table" --size 50
