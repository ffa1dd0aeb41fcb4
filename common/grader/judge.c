// The program that scripts/grade links with a submission, for the emulator and for the GPU. One run
// is one stage for one function, so that a crash costs no other function its verdict.
//
//     judge FOLDER STAGE FUNCTION [ARGUMENT]...
//
// FUNCTION is `together` for the spec's task of that name, and `-` for a stage about the whole
// file. judge.h says what it leaves in the folder.

#include "judge.h"

char **stage_arguments;

static const Task *task_named(const char *name)
{
    if (strcmp(name, "-") == 0)
        return NULL;
    if (strcmp(name, "together") == 0 && spec.together)
        return with_defaults(spec.together);
    const Task *task = spec.tasks;
    while (task->name && strcmp(task->name, name) != 0)
        task++;
    if (!task->name)
        fail(EXIT_USAGE, "%s has no function %s", spec.name, name);
    if (!task->function) {
        say("%s: missing; define it with the very parameters that the header gives it\n", name);
        report_verdict("missing",
                       text_of("the file defines no %s with the header's parameters", name));
        report_finish();
    }
    return with_defaults(task);
}

int main(int argc, char **argv)
{
    const Stage *stage = stages;
    while (argc >= 4 && stage->name && strcmp(stage->name, argv[2]) != 0)
        stage++;
    if (argc < 4 || !stage->name)
        fail(EXIT_USAGE, "usage: judge FOLDER STAGE FUNCTION [ARGUMENT]...");
    report_folder = argv[1];
    card_open(spec.name);
    report_phase(JUDGING);
    stage_arguments = argv + 4;
    stage->run(task_named(argv[3]));
    report_finish();
}
