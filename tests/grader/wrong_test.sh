#!/usr/bin/env bash
# Every wrong kernel must fail, for the reason in its "// Reason:" line. That is a regular
# expression, in which @ stands for the file's name and a line that ends in "// here".
source tests/grader/lib.sh

for file in tests/grader/wrong/*.cu scripts/course/pitfalls/*.cu; do
    name=${file##*/}
    lines=$(grep -n '// here$' "$file" | cut -d: -f1 | paste -sd'|')
    reason=$(sed -n 's|^// Reason: ||p' "$file")
    [[ -n $reason || $file == tests/* ]] || continue # a pitfall may be only slow
    reason=${reason:-the file gives no Reason} options=(--quick)
    ! grep -q '^// Needs a whole grade' "$file" || options=()
    [[ $name != *endless* ]] || options+=(--time-limit 1)
    test=("$name is rejected for its mistake" as_its_comments_say "$file" fail "${reason//@/$name:($lines):}" "${options[@]}")
    if grep -q '^// Needs nvcc' "$file"; then
        with_nvcc "${test[@]}"
    else
        check "${test[@]}" --no-nvcc
    fi
done
