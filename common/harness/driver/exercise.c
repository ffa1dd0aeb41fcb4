#include "harness/exercise.h"
#include "harness/instance.h"

static Exercise exercise;

static Cost cost(Shape shape)
{
    return task_cost(exercise.task, shape);
}

Exercise *exercise_of_spec(const Variant *variants)
{
    const Task *task = with_defaults(&spec.tasks[0]);
    instance_describe(task, task->small);
    exercise = (Exercise){
        .name = spec.name,
        .title = spec.title ? spec.title : spec.name,
        .element = task->unit == FLOPS                      ? "multiply-adds"
                   : instance.operands[0].element == FLOATS ? "floats"
                                                            : "elements",
        .dimensions = side_count(task),
        .unit = task->unit,
        .precision = instance.precision,
        .variants = variants,
        .gpu_size = task->full,
        .emulator_size = task->small,
        .explain_size = task->explained,
        .slow_steps = task->unit == FLOPS ? 1 << 24 : 1 << 22,
        .ragged = task->ragged,
        .more = task->rungs,
        .task = task,
        .cost = cost,
        .launch = instance_call,
    };
    return &exercise;
}
