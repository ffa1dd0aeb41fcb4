// Registers and spills, which only nvcc knows. $NVCC names it, or if empty leaves it out, and nvcc
// itself takes more flags from $NVCC_APPEND_FLAGS.
#include "parts.h"
#include <stdlib.h>
#include <string.h>

// Headers are sought in each `common` and `include` folder beside the source or above it.
#define ASK_NVCC                                                                                   \
    "nvcc=${NVCC-nvcc} && command -v \"$nvcc\" >/dev/null || exit; folder=$EMU_SOURCE; "           \
    "while [ \"${folder%%/*}\" != \"$folder\" ]; do folder=${folder%%/*}; "                        \
    "set -- \"$@\" \"-I$folder/common\" \"-I$folder/include\"; done; "                             \
    "\"$nvcc\" -std=c++17 -arch=sm_%u -cubin -Xptxas -v -o /dev/null \"$@\" -x cu "                \
    "\"$EMU_SOURCE\" 2>&1 </dev/null"

// What ptxas says of a file. The last answer is kept, since a file often has several kernels.
static const char *report_on(const char *path, unsigned capability)
{
    static char *last_path, *report;
    if (last_path && !strcmp(last_path, path))
        return report;
    free(last_path);
    free(report);
    last_path = strdup(path);
    report = NULL;

    size_t room = 0;
    setenv("EMU_SOURCE", path, true);
    FILE *nvcc = popen(emu_text(ASK_NVCC, capability), "r");
    if (nvcc && getdelim(&report, &room, '\0', nvcc) < 0) {
        free(report);
        report = NULL;
    }
    if (nvcc)
        pclose(nvcc);
    return report;
}

// The two compilers begin a static kernel's symbol differently, but agree from its name on.
static const char *entry_for(const char *report, const Profile *profile)
{
    const char *name = emu_text("%zu%s", strlen(profile->name), profile->name);
    const char *symbol = strstr(emu_symbol_at(profile->kernel), name);
    return strstr(report, symbol ? emu_text("%s' for", symbol) : name);
}

static unsigned number_before(const char *entry, const char *words)
{
    const char *at = strstr(entry, words);
    while (at && at > entry && at[-1] >= '0' && at[-1] <= '9')
        at--;
    return at ? (unsigned)strtoul(at, NULL, 10) : 0;
}

Resources emu_ask_nvcc(const EmuCard *card, const Profile *profile)
{
    const char *path = emu_source(profile->kernel_site).path;
    if (path && !strstr(emu_text("%s\n", path), ".cu\n")) // a template in a header
        path = emu_source(profile->config.site).path;
    const char *report = path ? report_on(path, card->capability) : NULL;
    const char *entry = report ? entry_for(report, profile) : NULL;
    if (!entry)
        return (Resources){0};
    return (Resources){number_before(entry, " registers"),
                       number_before(entry, " bytes stack frame"),
                       number_before(entry, " bytes spill stores")};
}
