// The table of a kernel's requests, by source line.
#include "parts.h"
#include <math.h>
#include <string.h>

static const char *const OPERATIONS[] = {"load", "store", "atomic"};

static bool same_line(const Instruction *a, const Instruction *b)
{
    return is_access(a) && a->traffic.requests > 0 && emu_same_line(a, b);
}

// A row holds all of a line's instructions that do the same to the same array.
static bool same_row(const Instruction *a, const Instruction *b)
{
    return same_line(a, b) && a->operation == b->operation &&
           !strcmp(a->array->name, b->array->name);
}

static bool is_first(const Instruction *instruction,
                     bool (*same)(const Instruction *, const Instruction *))
{
    const Instruction *each = instruction->profile->instructions;
    while (each && !same(each, instruction))
        each = each->next;
    return each == instruction;
}

static void print_row(FILE *out, const Instruction *first)
{
    EmuTraffic sum = {0};
    for (const Instruction *each = first; each; each = each->next)
        if (same_row(each, first))
            emu_add_traffic(&sum, &each->traffic, 1 / first->profile->counted);

    const char *access = emu_text("%s %s", OPERATIONS[first->operation], first->array->name);
    bool in_some_launches = sum.requests < 10 && fabs(sum.requests - round(sum.requests)) > 0.005;
    fprintf(out, "    %-22.22s %10.*f %7.1f %7.0f", access, in_some_launches ? 2 : 0, sum.requests,
            sum.lanes / sum.requests, sum.bytes / sum.lanes);
    if (first->array->shared)
        fprintf(out, " %46.0f\n", sum.conflicts);
    else
        fprintf(out, " %19.1f %10.1f\n", sum.sectors / sum.requests,
                sum.packed_sectors / sum.requests);
}

void emu_print_lines(FILE *out, const Profile *profile)
{
    fprintf(out, "\n%-26s %10s %7s %7s %19s %10s %15s\n", "Line by line", "requests", "lanes",
            "bytes", "sectors a request", "if packed", "bank conflicts");
    for (const Instruction *line = profile->instructions; line; line = line->next) {
        if (!is_access(line) || !is_first(line, same_line))
            continue;
        int used = fprintf(out, "  %.40s  ", emu_site_text(line->site));
        fprintf(out, "%.*s\n", 100 - used, emu_source_line(emu_source(line->site)));
        for (const Instruction *row = line; row; row = row->next)
            if (same_line(row, line) && is_first(row, same_row))
                print_row(out, row);
    }
}
