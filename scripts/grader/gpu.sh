# shellcheck shell=bash
# The stages of scripts/grade that need a card.
: "${work:=}" "${problem:=}" "${size:=}" "${GPU_SECONDS:=}" "${kernel_ms:=}" "${failure:=}"
declare -a functions

judge_on_gpu() {
    local function stage=sweep
    [ -z "$size" ] || stage=size
    if ! { build_spec cuda && link_program cuda judge; }; then
        cp "$work/link.log" "$work/first.log"
        cuda_link_judge "$work/cuda-spec.o" -o "$work/known" >"$work/link.log" 2>&1 ||
            conclude not-judged "no program links for the GPU: $(first_error "$work/link.log")"
        reject_build 'it does not link for the GPU' "$work/first.log"
    fi
    # Graders take turns at the card, or their times would mean nothing. The turn lasts until the end.
    exec 9<"$BUILD/grader/gpu.lock" && flock 9
    stages+=(gpu)
    for function in "${right[@]}"; do
        run_judge "gpu.$function" cuda $stage "$function" ${size:+"$size"}
        settle "gpu.$function" "$function" 'on the GPU'
    done
    [[ -z $size && -e $work/describe/together ]] && is_right_so_far || return 0
    run_judge gpu.together cuda together together
    settle gpu.together together 'on the GPU'
}

# An exercise has a driver with rungs. Any other problem gets a plain one, with its library.cu.
# Sets $rows, the variants to time.
link_table() {
    local library=()
    if declare -F cuda_link_table >/dev/null; then
        rows=core,library,student
        link_program cuda table
        return
    fi
    if [ -f "$problem/library.cu" ] && cuda_compile "$work/problem/library.cu" "$work/library.o" -Icommon >"$work/library.log" 2>&1; then
        library=("$work/library.o" "-Wl,--defsym=library_function=$(basename "$(problem_header "$problem")" .h)_library")
        rows=library,student
    elif [ -f "$problem/library.cu" ]; then
        echo "The library's row is left out: $(first_error "$work/library.log")"
    fi
    link_program cuda plain_table "$work/cuda-spec.o" "${library[@]}" && mv "$work"/cuda-{plain_,}table
}

time_on_gpu() {
    local timed_size=$size rows=student
    if compgen -G "$work/gpu.*/too-slow" >/dev/null; then
        echo 'It is too slow for the full size, and is timed at a smaller one.'
        timed_size=$(cat "$work"/gpu.*/too-slow | head -n 1)
    fi
    # A driver that times several functions as one has sizes of its own.
    if [[ -n $timed_size && ${#functions[@]} != 1 ]]; then
        [ -z "$size" ] || return 0
        timed_size=32
    fi
    link_table || conclude not-judged "the timing program does not link: $(first_error "$work/link.log")"
    stages+=(timing)
    run_supervised table 0 "$GPU_SECONDS" 32768 "$work/cuda-table" --variant "$rows" \
        --csv "$work/table.csv" ${timed_size:+--size "$timed_size"} 9>&-

    echo
    [ -s "$work/gpu.${functions[0]}/printed" ] || show "$work/table/printed" 60 # or its printf would bury the table
    if [ "$(student_cell status)" = pass ]; then
        [ -n "$timed_size" ] || kernel_ms=$(student_cell kernel_ms)
        return
    fi
    show "$work/table/errors" 12 | sed 's/^/  | /'
    right=()
    if [ "$(student_cell status)" = fail ]; then
        failure="on the GPU it is wrong at size $(student_cell size)"
    elif grep -q 'exit(2)$' "$work/table/outcome"; then
        conclude not-judged 'there is no room for the timed size'
    else
        failure="on the GPU at the timed size, it $(<"$work/table/outcome")"
    fi
}
