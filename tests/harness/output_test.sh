#!/usr/bin/env bash
# The table and the CSV.
. tests/lib.sh

columns=exercise,variant,kind,backend,device,size,precision,kernel_ms,spread_pct,total_ms,rate
columns+=,rate_unit,peak_pct,error,status,pinned,block,setup_ms,method,precond,storage,iterations,residual
csv=$WORK/out.csv table=$WORK/table

# UTF-8 has one byte for each character outside 0x80 to 0xbf.
fits_100_columns() { LC_ALL=C tr -d '\200-\277' <"$1" | awk 'length > 100 { print; bad = 1 } END { exit bad }'; }
sizes_of() { awk -F, -v variant="$1" '$2 == variant { printf "%s ", $6 }' "$csv"; }
run() { "$BIN/$1" "${@:2}" --csv "$csv" >"$table"; }

while read -r exercise size; do
    check "$exercise runs" run "$exercise" --size "$size"
    check "$exercise fits 100 columns" fits_100_columns "$table"
    check "$exercise has no colour in a file" lacks $'\033' "$table"
    check "$exercise gives the copies' share" grep -Eq '^Copies take [0-9.]+%' "$table"
    check "$exercise CSV header" test "$(head -n 1 "$csv")" = "$columns"
    check "$exercise CSV rows are whole" awk -F, 'NF != 23 { exit 1 }' "$csv"
    for variant in cpu one-thread one-block multi-block; do
        check "$exercise $variant at its size" test "$(cell "$csv" $variant status) $(sizes_of $variant)" = "pass $size "
    done
    check "$exercise adds the copies" holds "$(cell "$csv" multi-block total_ms) > $(cell "$csv" multi-block kernel_ms)"
done <<'END'
ex1_vecadd 1000
ex2_matvec 33x17
ex3_matmul 33x17x5
ex4_cg 3
END

check "--csv - prints CSV alone" test "$("$BIN/ex1_vecadd" --size 5 --variant one-block --csv - | cut -d, -f1,2 | xargs)" = \
    "exercise,variant ex1_vecadd,one-block"

run ex1_vecadd --size 1000 --variant multi-block --pinned
check "--pinned shows both copies" grep -Eq 'from pinned memory, and .* from ordinary' "$table"

run ex1_vecadd --size 1000 --variant streams --pinned
check "streams shows only its whole time" grep -Eq '^streams( {18,}[0-9.]+ [µm]s | +ok, but not estimated)' "$table"
check "timed.cu checks and times three kernels" exits 0 '^multi-block +[0-9.]+ ms +1000 sums, 0 wrong' "$BIN/timed" 1000

error_with_seed() { run ex2_matvec --size 9x99 --variant cpu --seed "$1" && cell "$csv" cpu error; }
check "a seed repeats" test "$(error_with_seed 5)" = "$(error_with_seed 5)"
check "seeds differ" test "$(error_with_seed 5)" != "$(error_with_seed 6)"

# Which table a slow variant lands in. `cpu` is one, and quick even in the emulator's build.
run ex3_matmul --size 300 --variant cpu
check "a slow variant asked for by name keeps the size" test "$(cell "$csv" cpu size)" = 300x300x300
check "and others of its kind get a smaller one" test "$(sizes_of cpu-threads)" = "150x150x150 "
run ex1_vecadd --size 20000 --variant cpu --sweep
check "--sweep runs a range" test "$(sizes_of cpu)" = "1250 5000 20000 "

"$EMU/ex1_vecadd" --size 100 --csv "$csv" >"$table"
check "the emulator's own times have no share of peak" test "$(cell "$csv" float4 backend)$(cell "$csv" float4 peak_pct)" = emu
check "the emulator skips a library row, and says why" grep -Eq '^cublas +skipped: .*GPU' "$table"
check "a skipped row has no figures" test "$(cell "$csv" cublas status)$(cell "$csv" cublas kernel_ms)" = skipped

printf '%%%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n' >"$WORK/=a,\"b\".mtx"
run ex4_cg --matrix "$WORK/=a,\"b\".mtx" --variant cpu
check "a file's name stays text in the CSV" grep -Fq ",\"'=a,\"\"b\"\".mtx\"," "$csv"
check "--csv never replaces an input" refuses 'file of --matrix' \
    "$BIN/ex4_cg" --matrix "$WORK/=a,\"b\".mtx" --csv "$WORK/./=a,\"b\".mtx"
check "nor does --counts" refuses 'file of --matrix' \
    "$EMU/ex4_cg" --matrix "$WORK/=a,\"b\".mtx" --counts "$WORK/./=a,\"b\".mtx"
