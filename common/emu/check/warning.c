#include "finding.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    EmuWarning said;
    Site site;
    const Buffer *buffer;
} Warning;

// In order. Those before `released` are of launches that have ended, and those before `taken` have
// been printed or handed over.
static Warning *warnings;
static size_t count, released, taken;

static uint8_t warned[1 << SITE_BITS]; // a bit for each kind
static bool holding;

static const char *place_of(Site site)
{
    return emu_source(site).path ? emu_site_text(site) : "emulator";
}

// To the file that EMU_FINDINGS names, where the program's own output cannot mix with it.
void emu_print_message(Site site, const char *text, const char *advice)
{
    const char *path = getenv("EMU_FINDINGS");
    FILE *file = path ? fopen(path, "a") : NULL;
    fflush(stdout);
    fprintf(file ? file : stderr, "%s: %s.\n  %s\n", place_of(site), text, advice);
    if (file)
        fclose(file);
}

bool emu_has_warned(EmuWarningKind kind, Site site)
{
    return warned[site] >> kind & 1;
}

void emu_warn(EmuWarningKind kind, const Buffer *buffer, Site site, const char *advice,
              const char *text)
{
    if (emu_has_warned(kind, site))
        return;
    warned[site] |= (uint8_t)(1u << kind);
    warnings = emu_resized(warnings, count + 1, sizeof *warnings);
    Warning *warning = &warnings[count++];
    *warning = (Warning){{kind, .advice = advice}, site, buffer};
    snprintf(warning->said.text, sizeof warning->said.text, "%s", text);
}

void emu_drop_warnings(const Buffer *buffer)
{
    size_t kept = released;
    for (size_t i = released; i < count; i++)
        if (warnings[i].buffer != buffer)
            warnings[kept++] = warnings[i];
    count = kept;
}

// The next that is the first of its kind at its line, or NULL.
static const Warning *next_warning(void)
{
    while (taken < released) {
        Warning *next = &warnings[taken++];
        const Warning *first = warnings;
        snprintf(next->said.place, sizeof next->said.place, "%s", place_of(next->site));
        while (first->said.kind != next->said.kind ||
               strcmp(first->said.place, next->said.place) != 0)
            first++;
        if (first == next)
            return next;
    }
    return NULL;
}

void emu_release_warnings(void)
{
    released = count;
    for (const Warning *next; !holding && (next = next_warning());)
        emu_print_message(next->site, emu_text("warning: %s", next->said.text), next->said.advice);
}

void emu_hold_warnings(bool hold)
{
    holding = hold;
}

const EmuWarning *emu_take_warning(void)
{
    const Warning *next = next_warning();
    if (next)
        return &next->said;
    if (count)
        memset(warned, 0, sizeof warned);
    count = released = taken = 0;
    return NULL;
}
