#!/usr/bin/env bash
# make lint fails on an include that points against the arrows.
. tests/lib.sh

cp -r Makefile common ex*_* scripts "$WORK"
cd "$WORK" || exit
grep -rlZ _student --include='*.cu' ex*_* | xargs -0 rm -f # a student may include anything
check 'the sources follow the arrows' scripts/lint/arrows
while read -r file include; do
    echo "#include $include" >"$file"
    check "$file may not include $include" exits 1 "^$file:1: .* may not include" scripts/lint/arrows
    rm "$file"
done <<'END'
common/harness/new.c "../../ex1_vecadd/vecadd.h"
common/harness/new.c "grader/levels.h"
common/harness/new.c <emu/emu.h>
common/harness/new.c "driver/job.h"
common/grader/emulated/new.c "emu/run/events.h"
common/backend/new.c "harness/fail.h"
common/new.h "harness/fail.h"
common/host/new.c "harness/fail.h"
common/emu/api/new.c "gpu.h"
common/emu/run/new.c "emu/check/finding.h"
common/emu/run/new.c "../explain/parts.h"
ex1_vecadd/new.c "../ex2_matvec/matvec.h"
ex4_cg/solver/new.c "../krylov/krylov.h"
END

echo '#include "harness/fail.h"' >common/backend/new.c
check 'make lint runs that check' exits 2 'new.c:1: .* may not include' \
    env -u MAKEFLAGS make BACKEND=emu BUILD=build lint LINTERS=lint-arrows
