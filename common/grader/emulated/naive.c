#include "emulated.h"

static const double TOLERANCE = 1e-3;

// a is all ones and b all twos; or each is a multiplication table, which has rank one.
static void fill_by_formula(bool rank_one)
{
    for (size_t k = 0; k < instance.count; k++) {
        const Operand *in = &instance.operands[k];
        for (size_t row = 0; row < in->rows && in->role == INPUT; row++)
            for (size_t col = 0; col < in->cols; col++)
                instance_set(in, row * in->cols + col,
                             (double)(rank_one ? (row + 1) * (col + 1) : k + 1));
    }
}

static bool every_entry_is_near(void)
{
    for (size_t i = 0; i < entry_count(instance.output); i++) {
        double right = right_answer(i).value;
        if (!(fabs(got(instance.output, i) - right) <= TOLERANCE * fabs(right)))
            return false;
    }
    return true;
}

static bool errors_add_up_to_little(void)
{
    double total = 0;
    for (size_t i = 0; i < entry_count(instance.output); i++)
        total += got(instance.output, i) - right_answer(i).value;
    return fabs(total) <= TOLERANCE;
}

// It looks at no guard zone and at no error code.
void check_naively(const Task *task)
{
    const char *kind = stage_arguments[0];
    bool signed_sum = strcmp(kind, "signed-sum") == 0, leftover = strcmp(kind, "leftover") == 0;
    attempt_begin(task, task->round);
    attempt_fill(TIMED_PASS);
    if (!signed_sum)
        fill_by_formula(strcmp(kind, "rank-one") == 0);
    for (size_t i = 0; i < entry_count(instance.output); i++)
        attempt.before[i] = leftover ? right_answer(i).value : 0;

    attempt_run();
    if (!(signed_sum ? errors_add_up_to_little() : every_entry_is_near()))
        report_failure("the result is wrong");
    instance_end();
}
