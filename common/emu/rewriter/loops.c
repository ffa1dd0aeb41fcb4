// Lets an estimate cut a long loop short and still learn its length. `for (HEAD) BODY` becomes
//
//     { begins; for (HEAD) { if (this round is skipped) { STEPS continue; } BODY } ends; }
//
// where STEPS are the statements of BODY that move the loop on or end it, such as a while loop's
// `i += n;`. If they cannot be told from the rest, a skipped round is a `break`, and another thread
// must have run them all. include/emu/loops.h has the functions.
#include "rewrite.h"

size_t statement_end(size_t i)
{
    if (is(i, "{"))
        return partner(i);
    if (is(i, "[") && is(i + 1, "["))
        return statement_end(partner(i) + 1);
    if (is(i, "do"))
        return partner(statement_end(i + 1) + 2) + 1;
    if (!is_one_of(i, "if for while switch"))
        return next_outside_brackets(i, token_count - 1, ";");
    size_t end = statement_end(partner(i + 1 + is(i + 1, "constexpr")) + 1);
    return is(i, "if") && is(end + 1, "else") ? statement_end(end + 2) : end;
}

// ---- Who changes what ----

static bool is_pair(size_t i, const char *words)
{
    return is_one_of(i, words) && tokens[i].text[1] == tokens[i].text[0];
}

bool is_variable(size_t i)
{
    return is_name(i) && !is(i - 1, ".") && !(is(i - 1, ">") && is(i - 2, "-"));
}

bool is_assigned(size_t i)
{
    size_t equals = i + (is_pair(i + 1, "< >") ? 3 : is_one_of(i + 1, "+ - * / % & | ^") ? 2 : 1);
    return is_variable(i) && ((is(equals, "=") && !is(equals + 1, "=")) || is_pair(i + 1, "+ -") ||
                              is_pair(i - 2, "+ -"));
}

static bool is_declared(size_t i)
{
    return is_name(i - 1) && is_one_of(i + 1, "( { [ ; ,");
}

bool occurs(size_t name, size_t first, size_t end, bool (*how)(size_t))
{
    for (size_t i = first; i < end; i++)
        if (tokens[i].length == tokens[name].length &&
            !memcmp(tokens[i].text, tokens[name].text, tokens[i].length) && how(i))
            return true;
    return false;
}

// The first variable from `first` to before `end` that is assigned there and that the loop tests.
static size_t counter_among(const Loop *loop, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (is_assigned(i) && occurs(i, loop->tested, loop->tested_end, is_variable))
            return i;
    return 0;
}

// Whether a statement of the body only moves a counter, by amounts that the body leaves alone.
static bool is_step(const Loop *loop, size_t first, size_t last)
{
    size_t counter = first + (is_pair(first, "+ -") ? 2 : 0);
    if (!counter_among(loop, counter, counter + 1))
        return false;
    for (size_t i = counter + 1; i < last; i++)
        if (is_variable(i) && !occurs(i, counter, counter + 1, is_variable) &&
            (occurs(i, loop->close, loop->end, is_assigned) ||
             occurs(i, loop->close, loop->end, is_declared)))
            return false;
    return true;
}

static size_t first_statement(const Loop *loop)
{
    return loop->close + 1 + is(loop->close + 1, "{");
}

// The end of the statements that may leave the loop before it touches an array.
static size_t after_early_exits(const Loop *loop)
{
    size_t after = first_statement(loop);
    for (size_t first = after, last; first < loop->end && !is(first + 1, ":"); first = last + 1) {
        last = statement_end(first);
        if (find_word(first, last, "[ for while switch"))
            break;
        after = find_word(first, last, "break return") ? last + 1 : after;
    }
    return after;
}

// STEPS, or NULL if the loop cannot go round without the rest of its body.
static const char *steps_of(const Loop *loop)
{
    size_t body = first_statement(loop), first = after_early_exits(loop);
    const char *exits = first > body ? spelling(body, first - 1) : "", *steps = "";
    for (size_t last; first < loop->end; first = last + 1) {
        last = statement_end(first);
        if (is_step(loop, first, last)) {
            steps = text_of("%s%s", steps, spelling(first, last));
            continue;
        }
        for (size_t i = first; i < last; i++) {
            if (!counter_among(loop, i, i + 1) &&
                !(is_assigned(i) && occurs(i, loop->step, loop->close, is_variable)))
                continue;
            if (!is_pair(i + 1, "+ -") || find_word(first, last, "if for while switch { ? & |"))
                return NULL;
            steps = text_of("%s%s;", steps, spelling(i, i + 2)); // as in `*c++ = *a++;`
        }
    }
    bool steps_itself =
        counter_among(loop, loop->step, loop->close) ||
        (loop->tested != body && counter_among(loop, loop->tested, loop->tested_end));
    return *steps || steps_itself ? text_of("%s%s", exits, steps) : NULL;
}

// ---- What nvcc would make of it ----

bool is_passed_in(size_t i)
{
    return !function.is_kernel &&
           occurs(i, declaration_start(function.body), function.body, is_variable);
}

bool find_limit(const Loop *loop, size_t *first, size_t *last)
{
    *first = loop->test + 2 + is(loop->test + 2, "=");
    *last = loop->step - 1 - is(loop->keyword, "for");
    return is_name(loop->test) && is_one_of(loop->test + 1, "< > !") &&
           !find_word(loop->test + 2, *last, "& | , < > ?");
}

// An expression for the rounds that nvcc unrolls, which only the C++ compiler can work out.
static const char *unrolling_of(const Loop *loop, bool has_steps)
{
    size_t counter = counter_among(loop, loop->step, loop->close);
    bool in_head = counter;
    if (!in_head && has_steps && loop->tested == loop->test)
        counter = counter_among(loop, loop->test, loop->end);
    if (!counter || find_word(loop->test, loop->close, "{"))
        return "EMU_NOT_UNROLLED";
    bool by_one = is_pair(counter + 1, "+ -") || is_pair(counter - 2, "+ -");
    size_t step = in_head ? next_outside_brackets(counter, loop->close, "=") + 1 : counter + 3;
    size_t step_end = in_head ? next_outside_brackets(counter, loop->close, ",") - 1 : step;
    bool by_word = is(counter + 2, "=") && is(counter + 4, ";"); // as in `i += 32;`
    if (!by_one && (in_head ? step > step_end : !by_word || counter < loop->close))
        return "EMU_NOT_UNROLLED";
    size_t limit, limit_end;
    bool has_limit = find_limit(loop, &limit, &limit_end);

    const char *name = spelling(counter, counter),
               *amount = by_one ? "1" : spelling(step, step_end);
    const char *bound = has_limit ? spelling(limit, limit_end) : name;
    bool is_warp_size = !by_one && step_end - step < 6 && find_word(step, step_end, "warpSize");
    bool passed_in = step == step_end && is_passed_in(step);
    return text_of(
        "::emu::Unrolling<%d, %d, %d, __builtin_constant_p(%s), __builtin_constant_p(%s), "
        "decltype(::emu::by_value(%s)), decltype(::emu::by_value(%s)), "
        "decltype(::emu::by_value(%s))>::HOW",
        tokens[loop->keyword].unroll, by_one, passed_in, is_warp_size ? "32" : amount, bound, name,
        amount, bound);
}

// ---- Rewriting ----

static bool returns_value(const Loop *loop)
{
    for (size_t i = loop->keyword; i < loop->end; i++)
        if (is(i, "return") && !is(i + 1, ";"))
            return true;
    return false;
}

bool read_loop(size_t keyword, Loop *loop)
{
    const char *gap = tokens[keyword - 1].text;
    if (memmem(gap, (size_t)(tokens[keyword].text - gap), "#pragma", 7))
        return false;
    if (is(keyword, "do")) { // as if its head were empty
        size_t end = statement_end(keyword + 1);
        *loop = (Loop){keyword, keyword, keyword, keyword, end, end + 3, partner(end + 2)};
    } else {
        size_t close = partner(keyword + 1), test = keyword + 2, step = close;
        if (is(keyword, "for")) {
            test = next_outside_brackets(test, close, ";") + 1;
            step = next_outside_brackets(test, close, ";") + 1;
        }
        *loop = (Loop){keyword, test, step, close, statement_end(close + 1), test, step};
        if (!is(keyword + 1, "(") || step > close || is(close + 1, ";"))
            return false;
    }
    size_t word = is_one_of(loop->tested + 1, ") ;") ? loop->tested : 0;
    if (statement_end(keyword) >= function.end || is_one_of(word, "0 false"))
        return false;
    if (!is(loop->tested, ";") && !is_one_of(word, "true 1"))
        return true;
    loop->tested = first_statement(loop);
    loop->tested_end = after_early_exits(loop);
    return !returns_value(loop);
}

static void rewrite_loop(const Loop *loop)
{
    size_t id = loop->keyword, last = is(id, "do") ? statement_end(id) : loop->end;
    const char *steps = steps_of(loop), *unrolling = unrolling_of(loop, steps);
    replace(id,
            "{ __attribute__((cleanup(emu_loop_ends), unused)) unsigned long long emu_skipped%zu = "
            "emu_loop_begins(); %s",
            id, spelling(id, id));
    const char *head = spelling(loop->close, loop->close);
    if (steps)
        replace(loop->close,
                "%s { if (emu_skipped%zu || emu_skips_round(%s, true)) { emu_skipped%zu++; %s "
                "continue; }",
                head, id, unrolling, id, steps);
    else
        replace(loop->close, "%s { if (emu_skips_round(%s, false)) { break; }", head, unrolling);
    replace(loop->end, "%s }", spelling(loop->end, loop->end));
    replace(last, "%s }", spelling(last, last));
}

static void note_traits(size_t first, size_t body, size_t end)
{
    const char *vectors = "float2 float4 double2 int2 int4 uint2 uint4 uchar4 char4";
    replace(body, "%s emu_kernel_has(0%s%s%s);", spelling(body, body),
            find_word(first, end, "__restrict__ __restrict __ldg") ? " | EMU_RESTRICT" : "",
            find_word(first, end, vectors) ? " | EMU_VECTORS" : "",
            find_word(first, end, "double") ? " | EMU_DOUBLES" : "");
}

void rewrite_loops(void)
{
    size_t body = function.body, end = function.end, first = declaration_start(body);
    if (find_word(first, body, "constexpr consteval"))
        return;
    Loop loop;
    for (size_t i = end; i > body; i--) // inner loops first, since they may end at the same token
        if (is_one_of(i, "for while do") && read_loop(i, &loop))
            rewrite_loop(&loop);
    report_overheads(); // afterwards, so that no report is copied into a loop's STEPS
    if (function.is_kernel)
        note_traits(first, body, end);
}
