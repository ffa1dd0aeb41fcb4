# shellcheck shell=bash
# Building a submission and running it within limits. For scripts/grade and scripts/pitfalls, which
# run from the top of the checkout, and set $problem to its folder and $work to an empty one.

: "${problem:=}" "${work:=}"
supervise='' # from tools.sh

# What own_names/gpu.h can leave out.
HELPERS=(CUDA_CHECK blocks_for block_size block_height card_attribute multiprocessor_count workspace)

# Many graders may start at once, so one builds while the others wait.
make_under_lock() {
    local settings=''
    [[ ${MAKEFLAGS:-} != *'-- '* ]] || settings="-- ${MAKEFLAGS#*-- }" # those given to `make grade`
    MAKEFLAGS=$settings flock "$BUILD/grader.lock" env -u MFLAGS -u MAKELEVEL \
        make -s Q=@ V=1 EX= FILE= BUILD="$BUILD" "${@/#/$BUILD/grader/}" >&2
}

# A checkout that cannot be written is taken as it is if it has been built, and else is built in
# $work. An exercise whose rungs do not build is graded without them.
build_tools() {
    if ! { mkdir -p "$BUILD/grader" && : >>"$BUILD/grader.lock"; } 2>/dev/null; then
        [ ! -f "$BUILD/grader/tools.sh" ] || return 0
        mkdir "$work/build" && BUILD=$work/build || return
    fi
    [ -f "$BUILD/grader/tools.sh" ] || echo 'Building the grader, which takes a while the first time.' >&2
    if [[ $problem == ex*_* && -f $problem/main.c ]]; then
        make_under_lock "$problem.sh" "$problem.${card:-h100}.csv" 2>/dev/null && return
    fi
    make_under_lock tools.sh
}

# shellcheck source=/dev/null
load_tools() {
    [ ! -f "$BUILD/grader/$problem.sh" ] || source "$BUILD/grader/$problem.sh"
    [ -f "$BUILD/grader/tools.sh" ] && source "$BUILD/grader/tools.sh"
}

# as_utf8 FILE: Notepad and PowerShell write UTF-16, nearly always with a mark at the start.
as_utf8() {
    case $(od -An -N2 -tx1 <"$1" | tr -d ' ') in
    fffe | feff) iconv -c -f UTF-16 -t UTF-8 ;;
    ??00) iconv -c -f UTF-16LE -t UTF-8 ;;
    00??) iconv -c -f UTF-16BE -t UTF-8 ;;
    *) cat ;;
    esac <"$1"
}

# The compilers meet a copy with a plain name, beside the course's headers. They find the
# submission's own headers next, but not its copies of the course's, which may be old.
take_in() {
    local header
    header=$(realpath "$(problem_header "$problem")")
    as_utf8 "$1" >"$work/submission.cu"
    [[ -s $work/submission.cu || ! -s $1 ]] && ln -s "$(realpath -- "$(dirname -- "$1")")" "$work/beside" &&
        ln -s "${header%/*}" "$work/problem" && ln -s "$header" "$work/contract.h" &&
        ln -s "$header" "$CHECKOUT"/common/{gpu.h,linkage.h} "$work"
}

# within_limits COMMAND...: a compiler can be made to eat time and memory too.
within_limits() (
    ulimit -S -t 60 -v $((4 << 20)) -f $((1 << 20)) 2>/dev/null
    TMPDIR=$work "$@" </dev/null
)

own=() # -DOWN_… for each of gpu.h's names that the submission defines itself

# compile emu|cuda [FLAG]... leaves, say, emu.o and emu.log; or goes by the name in $as.
compile() {
    local stem=$work/${as:-$1}
    local flags=("-iquote$work" "-iquote$work/beside" "-iquote$work/problem" -iquotecommon -iquote.)
    [ "$1" = emu ] || flags=("${flags[@]/#/-Xcompiler=}" -Xptxas -v)
    within_limits "$1_compile" "${source:-$work/submission.cu}" "$stem.o" "${flags[@]}" "${own[@]}" \
        -include "$work/gpu.h" -include "$work/contract.h" "${@:2}" >"$stem.log" 2>&1
}

# compiles_known_file emu|cuda: a compiler that refuses a submission meets a right file too, before
# the student gets the blame.
compiles_known_file() {
    as=known source=common/make/trial.cu compile "$1"
}

# use_own_names [NAME]...: with none, the submission gets gpu.h itself.
use_own_names() {
    own=("${@/#/-DOWN_}")
    ln -sf "$CHECKOUT/common/${1:+grader/own_names/}gpu.h" "$work"
}

# The same as `compile`, for a file that may define some of gpu.h's names for itself: each choice
# among those that it mentions is left out in turn. If none will do, the shortest complaint is kept,
# of those that do not miss a name that was left out.
compile_any_way() {
    local helper mentioned=() unused=(decline) choice names i status best
    use_own_names
    ! grep -Eq '^\s*#\s*define\s+CUDA_CHECK\b' "$work/submission.cu" || use_own_names CUDA_CHECK
    compile "$@" && return
    best=$?
    mv "$work/$1.log" "$work/best.log"
    for helper in "${HELPERS[@]}"; do
        grep -qsw "$helper" "$work"/submission.cu "$work"/beside/*.{h,cuh,hpp} && mentioned+=("$helper") || unused+=("$helper")
    done
    for ((choice = (1 << ${#mentioned[@]}) - 1; choice >= 0 && best != 3; choice--)); do
        names=("${unused[@]}")
        for i in "${!mentioned[@]}"; do
            ((choice >> i & 1)) && names+=("${mentioned[i]}")
        done
        use_own_names "${names[@]}"
        compile "$@" && return
        status=$?
        ! grep -E 'not declared|undeclared|is undefined' "$work/$1.log" | grep -qwF "${names[@]/#/-e}" || continue
        (($(wc -l <"$work/$1.log") < $(wc -l <"$work/best.log"))) && best=$status && mv "$work/$1.log" "$work/best.log"
    done
    mv "$work/best.log" "$work/$1.log"
    return "$best"
}

# Prints the name of a rung or a solution that the submission includes, from this checkout or another.
included_rung() {
    local included=() path
    # shellcheck disable=SC2162 # the list escapes its spaces, as make wants
    [ ! -s "$work/included" ] || read -d '' -a included <"$work/included"
    for path in "${included[@]:2}"; do
        grep -qs __global__ "$path" || continue
        if [[ $path == */tuned/* || $path == */solutions/* ]] || grep -q '^#include.*rungs\.h' "$path" ||
            { [[ $path == */kernels.cu ]] && grep -q '^void [a-z]*_one_thread(' "$path"; }; then
            echo "${path##*/}"
            return
        fi
    done
    return 1
}

# build_spec emu|cuda
build_spec() {
    "$1_compile_spec" -c "$work/problem/spec.c" -o "$work/$1-spec.o" >"$work/link.log" 2>&1
}

# link_program emu|cuda|bare judge|table [OBJECT]... leaves, say, emu-judge and link.log. A bare one
# has no submission. In the others every name but the student's functions is made local first, so
# that none clashes with the judge's, even `main`.
link_program() {
    local backend=${1/bare/emu} objects=("${@:3}") hide
    [ "$2" != judge ] || objects+=("$work/$backend-spec.o")
    if [ "$1" != bare ]; then
        mapfile -t hide < <(nm -gP "$work/$1.o" | awk '$2 ~ /^[TDBR]$/ && $1 !~ /^[A-Za-z][A-Za-z0-9_]*_student$/ { print "-L" $1 }')
        objcopy "${hide[@]}" "$work/$1.o" >"$work/link.log" 2>&1 || return
        objects+=("$work/$1.o")
    fi
    "${backend}_link_$2" "${objects[@]}" -o "$work/$1-$2" >"$work/link.log" 2>&1
}

# run_supervised RUN CPU_SECONDS WALL_SECONDS MEGABYTES PROGRAM [ARGUMENT]...
# The folder $work/RUN gets what the program printed and how it ended, and the judge's report.
run_supervised() {
    local run=$work/$1
    mkdir -p "$run"
    EMU_FINDINGS=$run/findings "$supervise" "$run/outcome" "${@:2}" </dev/null >"$run/printed" 2>"$run/errors"
}
