// What a card would take over a function, and what limits it there.

#include "emulated.h"

// The file `estimate` gets the milliseconds.
void estimate(const Task *task)
{
    Shape shape =
        fit_shape(task, stage_arguments[1] ? shape_from(task, stage_arguments[1]) : task->full);
    report_phase(CALLING_ON_JUNK);
    const EmuCard *card = estimate_card(stage_arguments[0]);
    EmuEstimate it;
    if (begin_sample(task, shape, card, &it)) {
        it = estimate_call(task->function, card, instance.cost.flops);
        end_sample();
    }
    say("%s at %s: ", task->name, size_in_words(task, shape));
    if (it.failure[0]) {
        say("no estimate, since %s\n", it.failure);
        return;
    }

    double ms = it.kernel_ms + it.copy_ms;
    bool by_copies = it.copy_ms > it.kernel_ms;
    report_to("estimate", "%.6g\n", ms);
    say("about %s\n  Limit: %s. %s\n", format_time(ms), by_copies ? "copies" : it.limit,
        by_copies ? "Copy less over the bus, and less often." : it.advice);
    if (it.place[0])
        say("  Costliest line, with %.0f%% of the kernels' time: %s: %s\n", 100 * it.line_share,
            it.place, it.line);
}
