// Reports the work in a loop that costs a GPU dearly, and that no sanitizer sees. A subscript or a
// divisor X becomes `(CHEAP ? void() : emu_overhead(KINDS), X)`, where CHEAP is a constant.
#include "rewrite.h"

#define INTEGERS "int unsigned long size_t auto"

typedef struct Nest {
    Loop loop;
    const struct Nest *outer;
} Nest;

// Where an enclosing block declares the name, before the statement at `from`. 0 if none does.
static size_t declaration_of(size_t name, size_t from)
{
    for (size_t i = from - 1; i > function.body && !is(i, "("); i--) {
        if (is_one_of(i, ") ] }"))
            i = partner(i);
        else if (occurs(name, i, i + 1, is_variable) && is_one_of(i + 1, "= [") &&
                 (is(i - 1, ",") || (is_name(i - 1) && !is_one_of(i - 1, "else return do"))))
            return i;
    }
    return 0;
}

// An expression for whether nvcc may know the value. Unlike C++ it follows a variable back to its
// initialiser, and a parameter to the caller.
static const char *may_be_known(size_t first, size_t last, size_t from)
{
    const char *known = text_of("__builtin_constant_p(%s)", spelling(first, last));
    for (size_t i = first; i <= last; i++) {
        if (is_one_of(i, "{ warpSize") || (is_variable(i) && is_passed_in(i)))
            return "true";
        size_t name = is_variable(i) ? declaration_of(i, from) : 0;
        if (!name || !is(name + 1, "="))
            continue;
        size_t end = next_outside_brackets(name, from, ";");
        if (!is_one_of(name - 1, INTEGERS) || next_outside_brackets(name, end, ",") < end)
            return "true";
        if (!strstr(spelling(end, end), "emu_known"))
            replace(end, "%s using emu_known%zu [[maybe_unused]] = ::emu::Known<%s>;",
                    spelling(end, end), name, may_be_known(name + 2, end - 1, name));
        known = text_of("%s, emu_known%zu::SOMEHOW", known, name);
    }
    return text_of("::emu::Known<%s>::SOMEHOW", known);
}

static void report(size_t before, size_t last, const char *cheap, const char *kinds)
{
    replace(before, "%s(%s ? void() : emu_overhead(%s), ", spelling(before, before), cheap, kinds);
    replace(last, "%s)", spelling(last, last));
}

// ---- Local memory ----

static bool is_local_array(size_t i, size_t from)
{
    size_t name = is_variable(i) && is(i + 1, "[") ? declaration_of(i, from) : 0;
    return name && is(name + 1, "[") && !tokens[name].replacement &&
           !find_word(declaration_start(name), name, "const constexpr");
}

// Registers cannot be indexed, so an array stays in them only if its loops are unrolled whole.
// A loop from `start` to `start + 4` is.
static void report_local_array(size_t i, const Nest *nest)
{
    size_t after = i + 1, first, last;
    while (is(after, "["))
        after = partner(after) + 1;
    const char *known = "";
    for (const Nest *each = nest; each; each = each->outer)
        if (find_limit(&each->loop, &first, &last) && !find_word(first, last, "+") &&
            occurs(each->loop.test, i, after, is_variable))
            known = text_of("%s%s && ", known, may_be_known(first, last, each->loop.keyword));
    bool updates = is_one_of(after, "+ - * /") && is(after + 1, "=");
    bool stores = is(after, "=") && !is(after + 1, "=");
    if (*known)
        report(i + 1, partner(i + 1) - 1, text_of("%strue", known),
               updates  ? "EMU_LOCAL_LOAD | EMU_LOCAL_STORE"
               : stores ? "EMU_LOCAL_STORE"
                        : "EMU_LOCAL_LOAD");
}

// ---- Division ----

// A variable of the dividend that the loop changes. With none, nvcc divides once, before the loop.
static size_t changing_dividend(size_t sign, const Loop *loop)
{
    size_t first = sign;
    while (is_name(first - 1) || is_one_of(first - 1, ") ] . * / %"))
        first = is_one_of(first - 1, ") ]") ? partner(first - 1) : first - 1;
    for (size_t i = sign - 1; i >= first && !is(i, "}"); i--)
        if (is_variable(i) && !is(i - 1, ":") && !is_one_of(i + 1, "( [ < :") &&
            occurs(i, loop->test, loop->end, is_assigned))
            return i;
    return 0;
}

// The last token of a divisor such as `n` or `blockDim.x`. 0 for any other kind.
static size_t plain_divisor_end(size_t first)
{
    size_t last = first;
    while (is(last + 1, "."))
        last += 2;
    bool ends = is_one_of(last + 1, ") ] ; , = ! * / % ? & | >") ||
                (is_one_of(last + 1, "+ - :") && !is_one_of(last + 2, "+ - > :"));
    return ends && is_name(first) && !is_one_of(first, "sizeof not compl") ? last : 0;
}

static void report_division(size_t sign, const Loop *loop)
{
    size_t last = plain_divisor_end(sign + 1), dividend = changing_dividend(sign, loop);
    if (last && dividend && !tokens[last].replacement)
        report(sign, last, may_be_known(sign + 1, last, loop->keyword),
               text_of("sizeof(::emu::by_value(%s)) > 4 || sizeof(::emu::by_value(%s)) > 4 ? "
                       "EMU_LONG_DIVISION : EMU_DIVISION",
                       spelling(dividend, dividend), spelling(sign + 1, last)));
}

// ---- A function's loops ----

// As against a lambda's body, say, which may not see the limits of the loops round it.
static bool opens_block(size_t i)
{
    return is_one_of(i - 1, "; { } : else do") ||
           (is(i - 1, ")") && is_one_of(partner(i - 1) - 1, "if constexpr for while switch"));
}

static void report_between(size_t first, size_t end, const Nest *nest)
{
    for (size_t i = first; i < end; i++) {
        Nest inner = {.outer = nest};
        if (is_one_of(i, "for while do") && read_loop(i, &inner.loop)) {
            report_between(inner.loop.close + 1, inner.loop.end, &inner);
            i = statement_end(i);
        } else if (is(i, "{") && !opens_block(i)) {
            report_between(i + 1, partner(i), NULL);
            i = partner(i);
        } else if (!nest || tokens[i].replacement) {
            continue;
        } else if (is_local_array(i, nest->loop.keyword)) {
            report_local_array(i, nest);
        } else if (is_one_of(i, "/ %")) {
            report_division(i, &nest->loop);
        }
    }
}

void report_overheads(void)
{
    report_between(function.body + 1, function.end, NULL);
}
