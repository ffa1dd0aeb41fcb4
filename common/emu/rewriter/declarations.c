// Kernels and variables. include/emu/variables.h has what the variables turn into.
#include "rewrite.h"

#define SPACES "__shared__ __device__ __constant__ __managed__"
#define ATTRIBUTES "__attribute__ alignas decltype __launch_bounds__ __cluster_dims__"

size_t declaration_start(size_t i)
{
    while (i > 1 && !is_one_of(i - 1, "; { }"))
        i--;
    return i;
}

static bool opens_type_body(size_t i)
{
    return is(i, "{") && (is_one_of(i - 1, "struct union") || is_one_of(i - 2, "struct union"));
}

// Goes past the type and the name of a declarator, to the punctuation that tells what it declares.
static size_t after_name(size_t i, size_t *name)
{
    for (int angles = 0; i < token_count - 1; i++) {
        angles += is(i, "<") - is(i, ">");
        if (is_one_of(i, ATTRIBUTES) && is(i + 1, "("))
            i = partner(i + 1);
        else if (opens_type_body(i) || (is(i, "[") && is(i + 1, "[")) || (angles && is(i, "(")))
            i = partner(i);
        else if (is_one_of(i, "; { operator") ||
                 (angles == 0 && is_one_of(i, "( ) [ = ,") && !is(i + 1, "*")))
            break;
        else if (angles == 0 && is_name(i))
            *name = i;
    }
    return i;
}

bool declares_function(size_t i)
{
    size_t name = 0;
    bool lambda = is(i - 1, "]") && !is(i - 2, "]");
    return lambda || is_one_of(after_name(i, &name), "( operator");
}

size_t function_body(size_t i)
{
    for (; i < token_count && !is(i, ";"); i++) {
        bool initialises_member = is_name(i - 1) && is_one_of(i - 2, ": ,");
        if (is(i, "{") && !initialises_member)
            return i;
        if (is_one_of(i, "( [ {"))
            i = partner(i);
    }
    return 0;
}

void rewrite_kernel(size_t i, size_t body)
{
    size_t bounds = find_word(declaration_start(i), body, "__launch_bounds__");
    replace(body, "{ emu_enter_kernel(__func__, ::emu::most_threads%s);",
            bounds ? spelling(bounds + 1, partner(bounds + 1)) : "()");
}

// The comma or semicolon that ends the declarator that starts at i.
static size_t declarator_end(size_t i, size_t *name)
{
    return next_outside_brackets(after_name(i, name), token_count - 1, ", ;");
}

static const char *space_of(size_t first, size_t last)
{
    return find_word(first, last, "__shared__")     ? "EMU_SHARED"
           : find_word(first, last, "__constant__") ? "EMU_CONSTANT"
           : find_word(first, last, "__managed__")  ? "EMU_MANAGED"
                                                    : "EMU_DEVICE";
}

typedef enum { OWN, DYNAMIC_SHARED, EXPORTED, IMPORTED } Linkage;

bool relocatable;

// Renames the variable, and declares its old name anew after the semicolon.
static void move_variable(size_t name, size_t semicolon, const char *space, Linkage linkage)
{
    static const char *linked = " "; // the names that have been declared anew for other files' sake
    const char *old = spelling(name, name);
    bool links = linkage == EXPORTED || linkage == IMPORTED;
    const char *renamed = replace(name, "emu_%zu_%s", links ? 0 : name, old);
    const char *home = linkage == IMPORTED ? text_of("::emu::external(&%s)", renamed)
                       : linkage == DYNAMIC_SHARED
                           ? text_of("::emu::dynamic_shared<decltype(%s)>(\"%s\")", renamed, old)
                           : text_of("::emu::variable(%s, \"%s\", &%s)", space, old, renamed);
    if (linkage == EXPORTED)
        replace(semicolon, "%s [[maybe_unused]] static auto *emu_export_%s = %s;",
                spelling(semicolon, semicolon), old, home);
    if (!links || !strstr(linked, text_of(" %s ", old)))
        replace(semicolon, "%s [[maybe_unused]] static thread_local auto &%s = *%s;",
                spelling(semicolon, semicolon), old, home);
    if (linkage == IMPORTED)
        linked = text_of("%s%s ", linked, old);
}

void rewrite_variables(size_t i)
{
    size_t first = declaration_start(i), name = 0;
    size_t end = declarator_end(i, &name);
    if (!name || tokens[name].replacement)
        return;
    for (size_t j = first; j < name; j++)
        if (is_one_of(j, SPACES))
            erase(j, j);
    size_t alignment = find_word(first, name, "alignas");
    if (alignment) // every buffer is well aligned, and C++ is strict about where this may stand
        erase(alignment, partner(alignment + 1));

    size_t shared = find_word(first, name, "__shared__");
    bool device_array = find_word(first, name, SPACES) && is(name + 1, "[");
    bool constant =
        find_word(first, name, "constexpr") ||
        (find_word(first, name, "const") && !find_word(first, name, "*") && !device_array);
    if (constant && !shared)
        return; // a kernel may read the program's constants where they are
    if (find_word(first, name, "template"))
        refuse(i, "variable templates");
    bool external = find_word(first, name, "extern"), is_static = find_word(first, name, "static");
    if (external && !shared && !relocatable)
        refuse(i, "a variable that another file defines, unless emucc is given -rdc=true");
    Linkage linkage = external                               ? shared ? DYNAMIC_SHARED : IMPORTED
                      : relocatable && !shared && !is_static ? EXPORTED
                                                             : OWN;
    if (linkage == OWN && !is_static)
        replace(find_word(first, name, SPACES), "static    ");

    size_t semicolon = next_outside_brackets(end, token_count - 1, ";");
    const char *space = space_of(first, name);
    move_variable(name, semicolon, space, linkage);
    while (is(end, ",")) {
        end = declarator_end(end + 1, &name);
        move_variable(name, semicolon, space, linkage);
    }
}
