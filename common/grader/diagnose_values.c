// Recognising a mistake by its numbers: work out what it would give, and compare.

#include "judge.h"

// Where entry i of a matrix would be, were it stored column after column.
static size_t transposed(const Operand *matrix, size_t i)
{
    return i % matrix->cols * matrix->rows + i / matrix->cols;
}

static bool output_is_transposed(void)
{
    for (size_t i = 0; i < entry_count(instance.output); i++)
        if (!is_close(got(instance.output, transposed(instance.output, i)), right_answer(i)))
            return false;
    return true;
}

static bool was_read_transposed(const Operand *matrix)
{
    size_t count = entry_count(matrix);
    if (matrix->role != INPUT || matrix->rows == 1 || matrix->cols == 1)
        return false;
    double *stored = host_array(matrix->name, 1, count, sizeof *stored, SCRATCH);
    for (size_t i = 0; i < count; i++)
        stored[i] = at(matrix, i);
    for (size_t i = 0; i < count; i++)
        instance_set(matrix, i, stored[transposed(matrix, i)]);
    bool matches = output_is_right();
    for (size_t i = 0; i < count; i++)
        instance_set(matrix, i, stored[i]);
    return matches;
}

static const char *cause_in_layout(void)
{
    const char *advice =
        "Matrices are stored row after row: entry (row, col) is at row * width + col.";
    if (output_is_transposed())
        return text_of("%s is transposed. %s", instance.output->name, advice);
    FOR_EACH_OPERAND (it)
        if (was_read_transposed(it))
            return text_of("%s was read transposed. %s", it->name, advice);
    return NULL;
}

// How many terms, taken from the front or from the back, add up to what the entry holds? 0 if no
// number of them does.
static size_t terms_that_give(size_t entry, const double *term, size_t terms, bool from_back)
{
    Answer sum = {0};
    for (size_t taken = 1; taken < terms; taken++) {
        add_term(&sum, term[from_back ? terms - taken : taken - 1]);
        if (is_close(got(instance.output, entry), sum))
            return taken;
    }
    return 0;
}

// The partial sums of a long row of small integers take every value nearby, so a match with one of
// them means something only if it falls at the end of a warp.
static bool is_telling(size_t taken, size_t terms)
{
    return taken > 0 && (terms <= 4099 || instance.output->element == DOUBLES || taken % 32 == 0);
}

static const char *cause_in_terms(size_t entry)
{
    size_t terms = right_answer(entry).terms;
    if (!instance.task->answer || terms == 0)
        return NULL;
    double *term = term_log = host_array("the terms", 1, terms, sizeof *term, SCRATCH);
    instance.task->answer(entry);
    term_log = NULL;
    size_t front = terms_that_give(entry, term, terms, false);
    size_t back = terms_that_give(entry, term, terms, true);
    if (is_telling(front, terms))
        return text_of(
            "only the first %zu of its %zu terms were added. Check the loop's bounds, the "
            "last tile, and that every thread's share reaches the total.",
            front, terms);
    if (is_telling(back, terms))
        return text_of(
            "only the last %zu of its %zu terms were added. Look for = in place of +=, or a "
            "loop that starts late.",
            back, terms);
    return NULL;
}

// bf16, the coarsest of the short formats, keeps 8 bits of each factor.
static bool is_nearly_right(void)
{
    double coarsest = instance.output->element == DOUBLES ? 0x1p-20 : 0x1p-6;
    for (size_t i = 0; i < entry_count(instance.output); i++) {
        Answer sum = right_answer(i);
        double of_a_term = attempt.right_for_integers ? 1 : 0.02;
        double limit = fmin(coarsest, of_a_term / (double)sum.terms);
        if (!(fabs(got(instance.output, i) - sum.value) <= limit * sum.magnitude))
            return false;
    }
    return true;
}

static bool lost_its_fractions(void)
{
    for (size_t i = 0; i < entry_count(instance.output); i++)
        if (got(instance.output, i) != trunc(got(instance.output, i)))
            return false;
    return attempt.right_for_integers;
}

static bool is_right_but_for_signs(void)
{
    for (size_t i = 0; i < entry_count(instance.output); i++) {
        Answer sum = right_answer(i);
        if (!is_close(got(instance.output, i), sum) && !is_close(-got(instance.output, i), sum))
            return false;
    }
    return true;
}

const char *cause_of_values(size_t first_wrong)
{
    double value = got(instance.output, first_wrong);
    if (!(fabs(value) < 1e30)) // what the emulator puts in a new variable
        return "a value was used that nothing had set. Start each sum at 0, and shuffle only from "
               "lanes that take part.";
    const char *leftover = "something was left over from an earlier call. Set afresh every static "
                           "or __device__ variable and every workspace that this call reads.";
    double fraction = fabs(value - rint(value));
    if (instance.pass == EXACT_PASS && instance.task->tolerance == 0 && fraction > 1e-3)
        return leftover; // whole numbers make no fractions
    const char *found = cause_in_layout();
    if (!found)
        found = cause_in_terms(first_wrong);
    if (!found && is_right_but_for_signs())
        found = "only the sign is wrong. Look for a stray minus or fabs: inputs may be negative.";
    if (!found && lost_its_fractions())
        found = "too little precision: the fractions were cut off. Look for an int that should be "
                "a float or a double.";
    if (!found && value == 0 && right_answer(first_wrong).terms > 0)
        found = "none of its terms were added. Has a division rounded the loop's bound down to "
                "nothing, and does the sum reach the store?";
    if (!found && !is_integer(instance.output->element) && is_nearly_right())
        found = instance.output->element == DOUBLES
                    ? "too little precision. Look for a float that should be a double."
                    : "too little precision. Keep the inputs and the sum in float, or wider.";
    return !found && attempt.right_for_integers ? leftover : found;
}
