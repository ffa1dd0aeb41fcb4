// Which of the problem's levels a file has reached.

#include "emulated.h"

static const Level only_right[] = {{.name = "right", .points = 10}, {0}};

// `why` gets a line on each goal that is missed, or on all of them if none is.
static bool meets_goals(const Level *level, char **why)
{
    char *met = "", *missed = "", *text;
    for (int g = 0; g < MAX_GOALS && level->goals[g].count != NO_COUNT; g++) {
        Progress progress = check_goal(&level->goals[g], &text);
        char **lines = progress == GOAL_MET ? &met : &missed;
        *lines = text_of("%s%s%s", *lines, **lines ? "\n" : "", text);
        if (progress == GOAL_UNCOUNTED)
            break;
    }
    *why = missed[0] ? missed : met;
    return !missed[0];
}

static void show(const Level *level, int number, bool reached, const char *goals)
{
    say("  [%c] %d. %-20s %2d point%s\n", reached ? 'x' : ' ', number, level->name, level->points,
        level->points == 1 ? "" : "s");
    while (*goals) {
        int length = (int)strcspn(goals, "\n");
        say("         %.*s\n", length, goals);
        goals += length + (goals[length] != 0);
    }
}

void judge_levels(const bool right[MAX_TASKS], bool passed)
{
    const Level *levels = spec.levels ? spec.levels : only_right, *next = NULL;
    bool shown = memchr(right, true, MAX_TASKS);
    int score = 0, most = 0;
    if (shown)
        say("\nLevels\n");
    for (const Level *level = levels; level->name; level++) {
        char *why;
        bool reached = false, has_goals = level->goals[0].count != NO_COUNT;
        if (!has_goals) {
            reached = level->task ? right[level->task - spec.tasks] : passed;
            why = text_of("%s is %s.", level->task ? level->task->name : "The file",
                          reached ? "right" : "not right yet");
        } else if (next) {
            why = text_of("It needs the level \"%s\" first.", next->name);
        } else if (!passed) {
            why = text_of("The whole file must be right first.");
        } else {
            reached = meets_goals(level, &why);
        }
        next = next || reached ? next : level;
        score += reached ? level->points : 0;
        most += level->points;

        if (shown)
            show(level, (int)(level - levels) + 1, reached, level == next ? why : "");
        for (char *end = why; (end = strchr(end, '\n'));)
            *end = ' ';
        report_to("levels", "%s\t%s\t%d\t%s\n", level->name, reached ? "true" : "false",
                  level->points, why);
    }
    if (shown)
        say("  %d of %d points\n", score, most);
}
