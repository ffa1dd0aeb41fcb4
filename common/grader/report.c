#include "judge.h"
#include <stdarg.h>
#include <unistd.h>

const char *report_folder;
char report_place[200];

static const char *size = "";
static bool has_verdict, stays, is_silent;

FILE *report_open(const char *name, const char *mode)
{
    const char *path = text_of("%s/%s", report_folder, name);
    FILE *file = fopen(is_silent && strcmp(name, "findings") != 0 ? "/dev/null" : path, mode);
    if (!file)
        fail(EXIT_USAGE, "cannot open %s", path);
    return file;
}

void report_to(const char *name, const char *format, ...)
{
    FILE *file = report_open(name, "a");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
}

// ---- The call in progress ----

static void forget_printed(FILE *stream)
{
    fflush(stream);
    if (ftruncate(fileno(stream), 0) == 0) // it is no file under gdb
        rewind(stream);
}

void report_enter(void)
{
    const Task *task = instance.task;
    if (!stays) {
        snprintf(report_place, sizeof report_place, "in %s at %s", task->name,
                 size_in_words(task, instance.shape));
        size = text_of("%s", format_shape(instance.shape, side_count(task), "x"));
        forget_printed(stdout);
        forget_printed(stderr);
    }
    report_phase(CALLING);
}

void report_phase(Phase phase)
{
    static const char *const names[] = {"judging", "calling", "calling-on-junk"};
    FILE *file = report_open("place", "w");
    fprintf(file, "%s\t%s\t%s\n", names[phase], size, report_place);
    fclose(file);
}

void report_stay(void)
{
    stays = freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr);
}

void report_nothing(void)
{
    report_stay();
    is_silent = true;
}

// ---- Findings and the verdict ----

const char *report_take_findings(void)
{
    static char text[4096];
    FILE *findings = report_open("findings", "a+");
    rewind(findings);
    text[fread(text, 1, sizeof text - 1, findings)] = '\0';
    fclose(findings);
    fclose(report_open("findings", "w"));
    return text;
}

void report_finding(const char *sentence, const char *advice)
{
    report_to("findings", "%s.\n  %s\n", sentence, advice);
}

void report_verdict(const char *verdict, const char *reason)
{
    if (!has_verdict)
        report_to("verdict", "%s\t%s\t%.599s\n", verdict, size[0] ? size : "-", reason);
    has_verdict = true;
}

void report_fault(void)
{
    const char *findings = report_take_findings(),
               *text = findings[0] ? findings : attempt.harm.note;
    int first_line = (int)strcspn(text, "\n");
    say("\nA mistake %s:\n\n%s%s\n", report_place, text, findings[0] ? "" : "\n");
    report_failure("%s: %.*s", report_place, first_line, text);
}

void report_finish(void)
{
    fflush(NULL);
    report_verdict("pass", "right at every size tried");
    _exit(EXIT_OK);
}
