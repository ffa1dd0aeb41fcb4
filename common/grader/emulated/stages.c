// The emulator's stages, and those of them that are too short for a file of their own.

#include "emulated.h"

bool has_argument(const char *word)
{
    char **argument = stage_arguments;
    while (*argument && strcmp(*argument, word) != 0)
        argument++;
    return *argument;
}

double budget_share(void)
{
    return has_argument("quick") ? 0.1 : 1;
}

// Needs no submission. Lists the functions and the levels, and refuses a card or a size
// that is none.
static void describe(const Task *none)
{
    (void)none;
    for (const Task *task = spec.tasks; task->name; task++) {
        report_to("functions", "%s\n", with_defaults(task)->name);
        if (stage_arguments[1])
            shape_from(task, stage_arguments[1]);
    }
    if (spec.together)
        report_to("together", "%s\n", spec.together->name);
    const EmuCard *card = estimate_card(stage_arguments[0]);
    report_to("card", "%s (%s)\n", card->title, card->basis);
    judge_levels((bool[MAX_TASKS]){0}, false);
}

static void explain(const Task *task)
{
    attempt_begin(task, task->explained);
    attempt_fill(TIMED_PASS);
    backend.estimator->explain_begin(estimate_card(stage_arguments[0]));
    attempt_run();
    say("\n==== %s at %s ====\n\n", task->name, size_in_words(task, instance.shape));
    FILE *feedback = report_open("feedback", "a");
    backend.estimator->explain_end(feedback, instance.cost.flops);
    fclose(feedback);
    say("\n");
}

// The arguments are the functions that are right, and `passed` if the whole file is.
static void count_levels(const Task *none)
{
    (void)none;
    bool right[MAX_TASKS] = {0};
    for (size_t i = 0; spec.tasks[i].name; i++)
        right[i] = has_argument(spec.tasks[i].name);
    report_phase(CALLING_ON_JUNK);
    judge_levels(right, has_argument("passed"));
}

// clang-format off
const Stage stages[] = {
    {"describe", describe},
    {"sweep", sweep},
    {"together", sweep_together},
    {"size", try_one_size},
    {"edges", try_whole_tiles},
    {"samples", sample_huge_shapes},
    {"closer", look_closer},
    {"beyond", sample_shapes_beyond},
    {"explain", explain},
    {"estimate", estimate},
    {"levels", count_levels},
    {"naive", check_naively},
    {0},
};
// clang-format on
