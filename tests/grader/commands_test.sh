#!/usr/bin/env bash
# make grade, make hint and make pitfalls, as people call them.
source tests/grader/lib.sh

# ---- Skeletons and hints ----

# An exercise's own student.cu may be in any state, so those are left to make check-levels.
check 'a skeleton is not attempted' judged not-attempted 'launches no kernel' --no-nvcc \
    scripts/course/example scripts/course/example/student.cu
for folder in ex*_*; do
    number=${folder:2:1}
    check "exercise $number has a fourth hint" exits 0 '^Hint 4 of' scripts/hint "$number" 4
done

gives_one_hint() {
    [ "$(scripts/hint 2 | grep -c '^Hint ')" = 1 ]
}
check 'the first hint gives no other away' gives_one_hint
check 'a hint that does not exist is refused' refuses 'hints 1 to' scripts/hint 1 9

# ---- Bad usage ----

some=scripts/course/pitfalls/ex1_no_guard.cu
check 'an unknown exercise is refused' refuses 'names no exercise' scripts/grade 5 $some
check 'a missing file is refused' refuses 'not a file' scripts/grade 1 "$WORK/none.cu"
check 'a folder is refused' refuses 'not a file' scripts/grade 1 "$WORK"
check 'an unknown option is refused' refuses 'unknown option' scripts/grade --fast 1 $some
check 'a limit must be a number' refuses 'whole number' scripts/grade --time-limit 1s 1 $some
check 'an unknown card is refused' refuses 'the cards are h100' scripts/grade --no-build --card z9 1 $some
check 'so is a size that is none' refuses 'size 3x4: write one number' scripts/grade --no-build --size 3x4 1 $some
cp $some "$WORK/mine.cu"
check '--result will not overwrite the submission' refuses 'the submission itself' \
    scripts/grade --result "$WORK/mine.cu" 1 "$WORK/mine.cu"
check 'and has left it alone' cmp $some "$WORK/mine.cu"

# ---- Files that cannot be run ----

head='void vecadd_student(const float *a, const float *b, float *c, size_t n)'

check 'a rung cannot be called' judged fail 'does not compile: cheat.cu:1:.*vecadd_multi_block' \
    --no-nvcc 1 "$(written cheat.cu "$head { vecadd_multi_block(a, b, c, n); }")"
check 'other parameters are pointed out' judged fail 'defines no vecadd_student' \
    --no-nvcc 1 "$(written int.cu "${head/size_t/int} {}")"
check 'what the emulator lacks is named, and not judged' judged not-judged 'ptx.cu:1.*PTX' \
    --no-nvcc 1 "$(written ptx.cu "__global__ void k() { asm(\"exit;\"); } $head { k<<<1, 1>>>(); }")"

with_nvcc 'what only nvcc refuses fails' judged fail 'nvcc refuses it: host.cu.*__host__' 1 \
    "$(written host.cu "void helper() {} __global__ void k() { helper(); } $head { k<<<1, 1>>>(); }")"

# ---- The commands that a failure offers ----

talker=$(written 'my talker.cu' "__global__ void k(size_t n) { printf(\"thread %d of %d\\n\", threadIdx.x, (int)n); }
$head { k<<<1, 100>>>(n); }")
offered() {
    grep -A1 "^$1" "$WORK/offers" | tail -n 1 | sed 's/scripts.grade/& --no-build --no-nvcc/'
}
check 'a failure shows a little of what was printed' judged fail 'never written' --no-nvcc 1 "$talker"
cp "$WORK/feedback" "$WORK/offers"
check 'and not all' test "$(grep -c '^  | thread' "$WORK/offers")" = 12
check 'the command that it offers shows all of one call' \
    test "$(eval "$(offered 'To run')" | grep -c '^  | thread [0-9]* of 1$')" = 100
if command -v gdb >/dev/null && gdb -batch -ex run /bin/true 2>&1 | grep -q 'exited normally'; then
    check 'the other stops in gdb, in the kernel' exits 0 'talker.cu:1.*x = 0' \
        eval "printf '%s\n' 'break k' continue 'print threadIdx' | $(offered 'To open') 2>&1 | tr '\n' ' '"
else
    skip 'a failure opens in gdb' 'there is no gdb that may trace a program'
fi
check 'a size that is too large to emulate is sampled' judged fail 'n = 268435456: .*falls short' \
    --no-nvcc --size 2^28 1 tests/grader/wrong/ex1_capped_grid.cu
sed 's/if (i < n)/if ((int)i * 16 < n * 16)/' tests/grader/right/ex1_plain.cu >"$WORK/wraps.cu"
check 'so is a guard that overflows there' judged fail 'falls short' --no-nvcc --size 2^28 1 "$WORK/wraps.cu"
check 'whose grid is not blamed, as its last block is idle' feedback_has 'last block does nothing'

# ---- An index that outgrows its type ----

with_index() {
    sed "s/size_t i = \(.*\);/size_t i = ($1)(\1);/" tests/grader/right/ex1_plain.cu >"$WORK/narrow.cu"
    judged fail "$2" --no-nvcc --size "$3" 1 "$WORK/narrow.cu"
}
check 'an index of 16 bits fails' with_index 'unsigned short' 'a race between blocks' 65539
check 'and is told so' feedback_has 'only 16 bits'
check 'an index that was a float fails' with_index float 'both wrote' 33554435
check 'and is told of its 24 bits' feedback_has 'a float only 24'
check 'and not to launch more blocks' lacks 'Launch enough' "$WORK/feedback"
check 'a row that a float rounds up fails' judged fail 'read a' --no-nvcc --size 4099x4101x19 3 \
    "$(written row.cu '__global__ void k(const float *a, float *c, size_t m, size_t n, size_t depth) {
size_t i = blockIdx.x * 256 + threadIdx.x; if (i < m * n) c[i] = a[size_t((float)i / n) * depth]; }
void matmul_student(const float *a, const float *, float *c, size_t m, size_t n, size_t depth)
{ k<<<blocks_for(m * n, 256), 256>>>(a, c, m, n, depth); }')"
check 'and is told of them too' feedback_has 'a float has only 24 bits'

# ---- Pitfalls ----

scripts/pitfalls 6 11 12 >"$WORK/feedback" 2>&1
check 'the pitfalls get the verdicts that they deserve' test $? = 0
check 'three of them pass a naive check' test "$(grep -c 'naive  *PASS' "$WORK/feedback")" = 3
check 'the slow one is explained' feedback_has 'load a +[0-9]+ +32.0 +4 +16.0'
