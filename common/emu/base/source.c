// From code addresses to source lines, through addr2line, which comes with the compiler's linker.
#include "site.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCH = 100 };

static struct {
    bool looked_up;
    Source source;
} known[1 << SITE_BITS];

// Not the shim's, the emulator's or the system's, nor a copy function that the compiler wrote.
static bool is_programmers(const char *function, const char *path)
{
    bool copies = strstr(function, "aSE") || strstr(function, "C1E") || strstr(function, "C2E");
    bool takes_own_type = strstr(function, "ERKS") || strstr(function, "EOS");
    return path[0] != '?' && !strstr(path, "common/emu/") && strncmp(path, "/usr/", 5) != 0 &&
           !(copies && takes_own_type);
}

// For each address it prints the address, then a function and a place for each level of inlining.
static void read_answers(FILE *answers, Site first, unsigned count)
{
    char function[4096], place[4096];
    unsigned addresses = 0;
    while (fgets(function, sizeof function, answers)) {
        if (!strncmp(function, "0x", 2)) {
            addresses++;
            continue;
        }
        if (!fgets(place, sizeof place, answers) || !addresses || addresses > 2 * count)
            break;
        Source *source = &known[first + (addresses - 1) / 2].source;
        char *colon = strrchr(place, ':');
        int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
        if (!source->path && line > 0 && is_programmers(function, place))
            *source = (Source){strndup(place, (size_t)(colon - place)), line};
    }
}

// Runs addr2line on this program. NULL if it cannot; pclose the result.
static FILE *addr2line(const char *arguments)
{
    // Not /proc/PID/exe: to another process that is qemu, if the program runs under it.
    int program = open("/proc/self/exe", O_RDONLY);
    char command[100 + BATCH * 40];
    snprintf(command, sizeof command, "exec 2>/dev/null addr2line -e /proc/self/fd/%d %s", program,
             arguments);
    FILE *answers = popen(command, "r");
    close(program);
    return answers;
}

// To start addr2line takes far longer than an answer does, and sites that were numbered one after
// another are mostly wanted together.
static void look_up_batch(Site first)
{
    char arguments[BATCH * 40] = "-afi";
    unsigned count = MIN(emu_site_count - first, BATCH);
    for (Site site = first; site < first + count; site++) {
        sprintf(strchr(arguments, '\0'), " %zx %zx", emu_call_offset(emu_sites[site].address),
                emu_call_offset(emu_sites[site].caller));
        known[site].looked_up = true;
    }
    FILE *answers = addr2line(arguments);
    if (answers) {
        read_answers(answers, first, count);
        pclose(answers);
    }
}

Source emu_source(Site site)
{
    if (site && !known[site].looked_up)
        look_up_batch(site - site % BATCH);
    return known[site].source;
}

const char *emu_site_text(Site site)
{
    Source source = emu_source(site);
    if (!source.path)
        return "an unknown line";
    const char *slash = strrchr(source.path, '/');
    return emu_text("%s:%d", slash ? slash + 1 : source.path, source.line);
}

const char *emu_source_line(Source source)
{
    FILE *file = source.path ? fopen(source.path, "r") : NULL;
    if (!file)
        return "";
    char *line = NULL;
    size_t room = 0;
    int number = 0;
    while (number < source.line && getline(&line, &room, file) >= 0)
        number++;
    fclose(file);
    const char *start = line && number == source.line ? line + strspn(line, " \t") : "";
    const char *text = emu_text("%.*s", (int)strcspn(start, "\r\n"), start);
    free(line);
    return text;
}

const char *emu_symbol_at(const void *function)
{
    static char symbol[4096];
    FILE *answer = addr2line(emu_text("-f %zx", emu_call_offset((const char *)function + 1)));
    if (!answer || !fgets(symbol, sizeof symbol, answer))
        symbol[0] = '\0';
    if (answer)
        pclose(answer);
    symbol[strcspn(symbol, "?\n")] = '\0';
    return symbol;
}
