// clang copies a struct by calling memcpy, and says nothing of its type. Only the source can tell a
// float4, which must be aligned, from a struct of four ints, which need not be.
#include "site.h"
#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME "([A-Za-z_][A-Za-z_0-9]*)"

// The name that the pattern's group captures in the text, or NULL if it does not match.
static const char *capture(const char *pattern, unsigned group, const char *text)
{
    regex_t compiled;
    regmatch_t parts[8];
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0)
        return NULL;
    bool matches = regexec(&compiled, text, 8, parts, 0) == 0;
    regfree(&compiled);
    const regmatch_t *part = &parts[group];
    return matches ? emu_text("%.*s", (int)(part->rm_eo - part->rm_so), text + part->rm_so) : NULL;
}

// Whether the text declares a pointer to such a vector, or a macro or a type for one, and the line
// uses that name.
static bool declares_for(const char *text, const char *vector, const char *line)
{
    static const struct {
        const char *before, *after;
        unsigned group;
    } forms[] = {{"", "( const)? *[*&] *(const |__restrict__ )*" NAME, 4},
                 {NAME " *= *(\\(|reinterpret_cast<)?(const )?", "", 1},
                 {"define " NAME ".*", "", 1}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const char *pattern = emu_text("%s%s%s", forms[i].before, vector, forms[i].after);
        const char *rest = text, *name;
        while ((name = capture(pattern, forms[i].group, rest))) {
            if (capture(emu_text("\\<%s\\>", name), 0, line))
                return true;
            rest = strstr(rest, name) + strlen(name);
        }
    }
    return false;
}

// In a file with vectors and no other structs it can only be one, through a template or a typedef.
static bool uses_vector(Source source, const char *vector)
{
    char line[300], *text = NULL;
    snprintf(line, sizeof line, "%s", emu_source_line(source));
    bool named = capture(vector, 0, line), has_vectors = false, has_structs = false;
    FILE *file = source.path ? fopen(source.path, "r") : NULL;
    for (size_t room = 0; file && !named && getline(&text, &room, file) >= 0;) {
        bool has_vector = capture(vector, 0, text);
        named = has_vector && declares_for(text, vector, line);
        has_vectors |= has_vector;
        has_structs =
            has_structs || capture("\\<(struct|class +[A-Za-z_0-9]+ *[{:]|std::)", 0, text);
    }
    if (file)
        fclose(file);
    free(text);
    return named || (has_vectors && !has_structs);
}

bool emu_copies_vector(Site site, size_t bytes)
{
    static enum { UNKNOWN, NO, YES } __attribute__((packed)) known[1 << SITE_BITS];
    const char *vector = bytes == 8 ? "\\<(float2|u?int2|u?short4)\\>"
                                    : "\\<(float4|u?int4|double2|u?long2|u?longlong2)\\>";
    if (known[site] == UNKNOWN)
        known[site] = uses_vector(emu_source(site), vector) ? YES : NO;
    return known[site] == YES;
}

bool emu_names_member(Site site)
{
    static enum { UNKNOWN, NO, YES } __attribute__((packed)) known[1 << SITE_BITS];
    if (known[site] == UNKNOWN) {
        const char *line = emu_source_line(emu_source(site));
        bool named = !*line;
        for (const char *at = line; (at = strpbrk(at, ".>")); at++) {
            bool built_in =
                at - line >= 3 && (!memcmp(at - 3, "Idx", 3) || !memcmp(at - 3, "Dim", 3));
            named |= !built_in && at[1] && strchr("xyzw", at[1]) && !isalnum((unsigned char)at[2]);
        }
        known[site] = named ? YES : NO;
    }
    return known[site] == YES;
}
