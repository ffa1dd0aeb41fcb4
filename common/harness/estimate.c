#include "instance.h"

const EmuCard *estimate_card(const char *name)
{
    const EmuCard *card = backend.estimator->card_named(name);
    if (!card)
        fail(EXIT_USAGE, "--card '%s': the cards are %s", name, backend.estimator->card_names());
    return card;
}

bool begin_sample(const Task *task, Shape shape, const EmuCard *card, EmuEstimate *estimate)
{
    Cost cost = task_cost(task, shape);
    *estimate = (EmuEstimate){.limit = "", .advice = ""};
    if (task->judge)
        snprintf(estimate->failure, sizeof estimate->failure,
                 "its work depends on its own results");
    else if (cost.bytes > card->memory_gb * 0x1p30)
        snprintf(estimate->failure, sizeof estimate->failure, "%s do not fit this card",
                 format_bytes(cost.bytes));
    if (estimate->failure[0])
        return false;

    memory_has_device = true;
    backend.estimator->sample_on(card);
    instance_begin_sampled(task, shape);
    instance_copy_in();
    FOR_EACH_OPERAND (it)
        if (it->role == INPUT && !it->host && !is_integer(it->element)) // a kernel may skip zeros
            cudaMemset(it->device, 0x3c, byte_count(it));
    return true;
}

EmuEstimate estimate_call(AnyFunction *function, const EmuCard *card, double flops)
{
    backend.estimator->begin(card);
    instance_call(function, ON_DEVICE);
    return backend.estimator->end((EmuWork){
        .flops = flops, .fp64 = instance.precision == FP64, .cold = instance.task->unit == BYTES});
}

void end_sample(void)
{
    backend_take_fault();
    cudaGetLastError();
    workspace_reset();
    instance_end();
    backend.estimator->sample_off();
}
