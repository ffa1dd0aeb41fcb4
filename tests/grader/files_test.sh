#!/usr/bin/env bash
# Files as students hand them in: their encodings, their own names, and what lies beside them.
source tests/grader/lib.sh

plain=tests/grader/right/ex1_plain.cu

# passes FILE [OPTION]...: one size is enough to show that it builds and runs.
passes() {
    judged pass 'right in the emulator' --size 300 --no-timing "${@:2}" 1 "$1"
}

# with_start NAME TEXT prints the path of the plain answer, with TEXT after its #include.
with_start() {
    written "$1" "$(sed -n '1,/^#include/p' $plain && echo "$2" && sed '1,/^#include/d' $plain)"
}

sed 's/$/\r/' $plain | iconv -t UTF-16 >"$WORK/notepad.cu"
check 'a file in UTF-16 passes' passes "$WORK/notepad.cu" --no-nvcc

sed 's/<<</< <</' $plain >"$WORK/spaced.cu"
check 'a launch that is spaced as nvcc refuses does not compile' judged fail 'does not compile' --no-nvcc 1 "$WORK/spaced.cu"

# ---- Names that gpu.h has too ----

check 'its own CUDA_CHECK passes' passes "$(with_start check.cu '#define CUDA_CHECK(call) (call)')" --no-nvcc
check 'without a warning' test "$(grep -c redefined "$WORK/feedback")" = 0
own='int block_size = 256; float *workspace; unsigned cards = multiprocessor_count();'
check 'its own variables pass, beside helpers of ours' passes "$(with_start variables.cu "$own")"
check 'a real error is not buried under such clashes' judged fail 'does not compile: typo.cu:.*nonsense' \
    --no-nvcc 1 "$(with_start typo.cu 'const int block_size = 8; int f() { return nonsense; }')"
check 'nor blamed on a helper that the grader has hidden' judged fail 'does not compile: call.cu:.*(too few arguments|no matching function)' \
    --no-nvcc 1 "$(with_start call.cu 'const int block_size = 8; int f() { return blocks_for(3); }')"

# ---- A whole clone ----

mkdir -p "$WORK/clone"
cp -r ex1_vecadd "$WORK/clone"
mine=$WORK/clone/ex1_vecadd
echo '#error a copy of the header was used' >"$mine/vecadd.h"
cp $plain "$mine/student.cu"
check "a copy of the course's header beside the file is not used" passes "$mine/student.cu"

head='void vecadd_student(const float *a, const float *b, float *c, size_t n)'
cp ex1_vecadd/vecadd.h "$mine"
check "a rung that is included from the student's clone fails" judged fail "includes kernels.cu, which is the course's" \
    --no-nvcc 1 "$(written clone/ex1_vecadd/lazy.cu "#include \"kernels.cu\"
$head { vecadd_multi_block(a, b, c, n); }")"
check 'so does a tuned one from this checkout' judged fail "includes .*grid_stride.cu, which is the course's" \
    --no-nvcc 1 "$(written lazy.cu "#include \"$(echo ex1_vecadd/tuned/*grid_stride.cu)\"
$head { vecadd_grid_stride(a, b, c, n); }")"
mkdir "$WORK/own"
cp $plain "$WORK/own/kernels.cu"
check 'kernels of its own may be included, under any name' passes "$(written own/student.cu '#include "kernels.cu"')" --no-nvcc

# ---- Cards ----

newer=$(with_start newer.cu '__global__ void count(int *all) { *all = __reduce_add_sync(~0u, 1); }')
needs_a_newer_card() {
    passes "$1" && feedback_has "^A note: a T4 \(sm_75\) would refuse it: .*$2"
}
if grep -Eq '^arch=(6|7)' "$BUILD/grader/tools.sh"; then
    skip 'what an old card lacks earns a note' 'this is built for such a card'
else
    with_nvcc 'what an old card lacks earns a note' needs_a_newer_card "$newer" __reduce_add_sync
fi

# refused ARCH REGISTERS STATIC THREADS DYNAMIC OPTED_IN [ASKS] prints why that launch is refused.
refused() {
    printf "Compiling entry function 'k' for 'sm_%s'\nUsed %s registers, %s bytes smem\n" "${@:1:3}" >"$WORK/ptxas"
    printf 'f\tcall\tline\tk\t%s\t%s\t%s\n' "${@:4:3}" >"$WORK/launches"
    awk -v arch="$1" -v asks="${7:-0}" -f scripts/grader/launches.awk "$WORK/ptxas" "$WORK/launches"
}
check '1024 threads may have 64 registers' test -z "$(refused 90 64 0 1024 0 0)"
check 'but not 65' exits 0 'needs 73728 registers' refused 90 65 0 1024 0 0
check 'warps are allotted in fours' exits 0 '104 registers × 768 threads' refused 90 97 0 672 0 0
check 'static and dynamic shared memory share 48 KB' exits 0 'needs 49156 bytes' refused 90 32 4 256 49152 0
check 'an H100 gives 100 KB to a kernel that opts in' test -z "$(refused 90 32 0 256 102400 1)"
check 'a T4 does not' exits 0 'may have 65536' refused 75 32 0 256 102400 1
check 'but a file that asks for the limit keeps to it' test -z "$(refused 75 32 0 256 102400 1 1)"
