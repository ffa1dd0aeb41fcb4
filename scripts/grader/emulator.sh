# shellcheck shell=bash
# The stages of scripts/grade that need only the emulator.
: "${work:=}" "${problem:=}" "${size:=}" "${quick:=}" "${card:=}" "${file:=}" "${verdict:=}" "${reason:=}" "${failed_at:=}"
: "${cut_short:=}" # what the samples left untried

unjudged='' # why the emulator cannot run the file

# The judge is first linked with no submission. That tells the problem's functions and levels, and
# shows that this machine can link and run a judge.
describe_problem() {
    { build_spec emu && link_program bare judge; } ||
        conclude not-judged "the judge cannot be built for this problem: $(first_error "$work/link.log")"
    run_judge describe bare describe - "$card" ${size:+"$size"}
    ! grep -Eq '^[^ ]*: --(size|card) ' "$work/describe/errors" || refuse "$(sed 's/^[^ ]* //' "$work/describe/errors")"
    [ "$verdict" = pass ] || conclude not-judged "$reason"
    mapfile -t functions <"$work/describe/functions"
    right=("${functions[@]}")
    cp "$work/describe/levels" "$work/levels"
}

# nvcc has the last word on whether a file is CUDA. Without it, the host compiler's must do.
build_for_emulator() {
    local status=0 rung
    compile_any_way emu -MMD -MF"$work/included" "$@" || status=$?
    rung=$(included_rung) && conclude fail "it includes $rung, which is the course's: the kernel must be your own"
    if [ $status = 0 ]; then
        link_program emu judge || reject_build 'it does not link' "$work/link.log"
        show "$work/emu.log" 20
        return
    fi

    compiles_known_file emu || conclude not-judged "the C++ compiler fails on a right file too: $(first_error "$work/known.log")"
    if [ -n "$use_nvcc" ] && { compile_any_way cuda || compiles_known_file cuda; }; then
        stages+=(nvcc)
        [ -e "$work/cuda.o" ] || reject_build 'it does not compile' "$work/cuda.log"
    elif [ $status != 3 ]; then
        reject_build 'it does not compile' "$work/emu.log"
    fi
    show "$work/emu.log" 20
    unjudged=$(first_error "$work/emu.log")
    [ $status = 3 ] || unjudged="nvcc accepts the file, but the emulator cannot build it: $unjudged"
}

# reject_build WHAT LOG
reject_build() {
    grep -av -e '^ptxas info' -e 'bytes stack frame' "$2" >"$work/complaint"
    show "$work/complaint" 40
    conclude fail "$1: $(first_error "$work/complaint")"
}

# After a failure in the sweep. If that size is right as a program's first, the usual advice misleads.
blame_earlier_calls() {
    local cause='something was left over from an earlier call'
    (run_judge "alone.$1" emu size "$1" "$failed_at" && [ "$verdict" = pass ]) &&
        grep -q 'right in the emulator' "$work/alone.$1/feedback" || return
    sed -Ei '/^(Likely cause|  [A-Za-z])/d' "$work/$1/feedback"
    printf '%s\n' "Likely cause: $cause, since that size is right if it comes first." \
        '  Look at what is kept between calls: a static variable, a workspace and its size, a grid.' >>"$work/$1/feedback"
    reason=${reason%%; likely cause*}
    reason="${reason%.}; likely cause: $cause" failed_at=-
}

sweep_in_emulator() {
    local function
    stages+=(emulator)
    for function in "${right[@]}"; do
        if [ -n "$size" ]; then
            run_judge "$function" emu size "$function" "$size"
        else
            run_judge "$function" emu sweep "$function" "$quick"
        fi
        if [[ $verdict == fail && -z $size && $failed_at != - && $reason != *'still running'* ]] &&
            ! blame_earlier_calls "$function"; then
            (run_judge edges."$function" emu edges "$function" "$failed_at" "$quick")
            cat "$work/edges.$function/feedback" >>"$work/$function/feedback" 2>/dev/null
        fi
        settle "$function" "$function"
    done

    [[ -z $size && -e $work/describe/together ]] && is_right_so_far || return 0
    if compgen -G "$work/*/costly" >/dev/null; then
        echo 'all together: not tried, since so many threads are slow to emulate'
    else
        run_judge together emu together together
        settle together together
    fi
}

# Host code that cannot cope with such sizes in so little time and memory, or with results that mean
# nothing, may well be right.
sample_in_emulator() {
    local function run swept
    for function in "${right[@]}"; do
        run=samples.$function
        mapfile -t swept < <(sort -u "$work/$function/swept" 2>/dev/null)
        run_judge "$run" emu samples "$function" "$quick" "${swept[@]}"
        [[ $verdict == pass && ! -s $work/$run/feedback ]] && continue
        [[ ${stages[*]} == *samples* ]] || stages+=(samples)
        settle_large "$run" "$function" && look_closer "$function" && [ -z "$cut_short" ] && note_sizes_beyond "$function"
    done
}

# settle_large RUN FUNCTION returns whether the function is still right.
settle_large() {
    if [ "$verdict" = stopped ]; then
        cut_short=", though larger sizes went untried ($reason)"
        return 0
    fi
    [ "$verdict" != pass ] || rm -f "$work/$1"/{printed,errors}
    settle "$1" "$2"
    [ "$verdict" = pass ]
}

# At the first few shapes for which the samples asked for more.
look_closer() {
    local shape how
    while read -r shape how; do
        run_judge "closer.$1.$shape" emu closer "$1" "$shape" "$how"
        settle_large "closer.$1.$shape" "$1" || return
    done < <(awk '!seen[$1]++ && ++count <= 7' "$work/samples.$1/closer" 2>/dev/null)
}

note_sizes_beyond() {
    run_judge "beyond.$1" emu beyond "$1"
    rm -f "$work/beyond.$1/launches"
    # A workspace of some gigabytes that cannot be had is no overflow.
    [[ $verdict == fail && ! $reason =~ asked\ for\ [0-9]{10,12}\ bytes ]] || return 0
    as_feedback "A note: it would go wrong at a size that is more than the exercise asks, $reason"
    echo '  An int overflows past 2^31, and blockIdx.x * blockDim.x past 2^32, so cast to size_t before'
    echo '  you multiply; and a grid is at most 65535 blocks tall.'
}

explain_in_emulator() {
    local function
    for function in "${right[@]}"; do
        run_judge "explain.$function" emu explain "$function" "$card"
        show "$work/explain.$function/feedback"
    done
}

# For the first function that failed. The emulator's findings are breakpoints.
open_in_gdb() {
    local function
    for function in "${functions[@]}" "${functions[0]}"; do
        grep -Eqs '^(pass|missing|not-attempted)' "$work/$function/verdict" || break
    done
    mkdir "$work/gdb"
    echo "
gdb stops as $function begins. Then: \`break KERNEL\` stops in each thread of that kernel; \`continue\` runs on,
to the mistake if the emulator finds one; \`backtrace\` and \`up\` lead to your line; \`print threadIdx\` says who."
    trap : INT # gdb's
    gdb -q -ex "break $function" -ex 'break emu_abandon' -ex run \
        --args "$work/emu-judge" "$work/gdb" size "$function" "$size"
    exit
}
