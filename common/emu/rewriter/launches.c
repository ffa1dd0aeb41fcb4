// Launches, and casts of a kernel to void *. include/emu/launch.h has what they turn into.
#include "rewrite.h"

// nvcc allows a space before the third, as some editors put one, but not before the second.
static bool is_triple(size_t i, const char *text)
{
    return is(i, text) && is(i + 1, text) && is(i + 2, text) &&
           tokens[i + 1].text == tokens[i].text + 1;
}

bool starts_launch(size_t i)
{
    return is_triple(i, "<") && !is(i - 1, "operator");
}

// The < that matches the > at i.
static size_t template_arguments_start(size_t i)
{
    for (int depth = 0; i > 1; i--) {
        if (is_one_of(i, ") ]"))
            i = partner(i);
        depth += is(i, ">") - is(i, "<");
        if (depth == 0 || i == 0)
            break;
    }
    return i;
}

static bool is_operand_name(size_t i)
{
    return is_name(i) && !is_one_of(i, "return else do if while for switch constexpr");
}

// The first token of the expression that ends at i, such as: space::table[2].kernel<float>
static size_t kernel_start(size_t i)
{
    while (i > 3) {
        if (is(i, ">") || is(i, "]")) {
            i = (is(i, ">") ? template_arguments_start(i) : partner(i)) - 1;
            continue;
        }
        if (is(i, ")")) {
            i = partner(i);
            if (!is_operand_name(i - 1))
                return i;
            i--;
        }
        i -= is(i - 1, "template");
        bool arrow = is(i - 2, "-") && is(i - 1, ">"), scope = is(i - 2, ":") && is(i - 1, ":");
        if (!arrow && !scope && !is(i - 1, "."))
            return i;
        if (scope && !is_operand_name(i - 3) && !is(i - 3, ">"))
            return i - 2;
        i -= arrow || scope ? 3 : 2;
    }
    return i;
}

// The first > of >>>, or 0.
static size_t configuration_end(size_t i)
{
    for (; i < token_count && !is(i, ";"); i++) {
        if (is_one_of(i, "( [ {"))
            i = partner(i);
        else if (is_triple(i, ">") && is(i + 3, "("))
            return i;
    }
    return 0;
}

void rewrite_launch(size_t i)
{
    size_t first = kernel_start(i - 1), end = configuration_end(i + 3);
    if (!end || first >= i)
        return; // the compiler will say what is wrong
    const char *kernel = spelling(first, i - 1);
    replace(first,
            " ::emu::launcher(0, [&](auto emu_tag) -> decltype(::emu::pointer_to(emu_tag, %s)) "
            "{ return %s; }, [&](auto... emu_arguments) { %s",
            kernel, kernel, spelling(first, first));
    erase(i, i + 2);
    replace(i, "(emu_arguments...); }, ::emu::config(");
    erase(end, end + 2);
    replace(end, "))");

    // NULL would be deduced as an integer.
    for (size_t j = end + 3, last = partner(j); j < last; j++)
        if (is(j, "__null"))
            replace(j, "nullptr");
}

void rewrite_void_cast(size_t i)
{
    size_t open = i - 1 - is(i - 1, "const"), close = i + 2 + is(i + 1, "const");
    if (!is(close - 1, "*"))
        return;
    if (is(open - 1, "reinterpret_cast") && is(close, ">")) {
        replace(open - 1, "static_cast");
        replace(close, ">(::emu::Address");
        size_t end = partner(close + 1);
        replace(end, "%s)", spelling(end, end));
        return;
    }
    bool is_cast = is(open, "(") && is(close, ")") &&
                   (is_one_of(open - 1, "( , = { ? : return") || is(open - 1, ";"));
    bool takes_name = is_name(close + 1) || is_one_of(close + 1, "& ( :");
    if (is_cast && takes_name && !is(close + 1, "__null"))
        replace(close, ")(::emu::Address)");
}
