#include "needs.h"
#include "instance.h"

// From make/isolate.sh.
typedef void Constructor(void);
extern OPTIONAL const char student_obstacle[];
extern OPTIONAL Constructor *__start_student_constructors[], *__stop_student_constructors[];

static const char *obstacle_to(AnyFunction *function)
{
    for (unsigned i = 0; function && &need_count && i < need_count; i++) {
        Need need = needs[i];
        if (need.function != function)
            continue;
        if (need.not_built)
            return need.not_built;
        if (need.only_that && card_capability() != need.capability)
            return "needs a Hopper card (an H100 or H200)";
        if (card_capability() < need.capability)
            return text_of("needs compute capability %d.%d or later", need.capability / 10,
                           need.capability % 10);
        break;
    }
    return NULL;
}

bool can_run(AnyFunction *function)
{
    return function && !obstacle_to(function);
}

static const char *obstacle_to_student(void)
{
    if (student_obstacle)
        return student_obstacle;
    for (size_t i = 0; spec.tasks[i].name; i++)
        if (!spec.tasks[i].function)
            return text_of("student.cu defines no %s with the header's parameters",
                           spec.tasks[i].name);
    return NULL;
}

const char *variant_obstacle(const Variant *variant, bool pinned)
{
    if (variant->kind == STUDENT)
        return obstacle_to_student();
#ifndef _OPENMP
    if (variant->needs == NEEDS_OPENMP)
        return "needs OpenMP: use gcc, or install libomp-dev for clang";
#endif
    AnyFunction *parts[] = {variant->run, variant->prepare, variant->setup, variant->pipeline};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (obstacle_to(parts[i]))
            return obstacle_to(parts[i]);
    if (variant->needs == NEEDS_PINNED && !pinned)
        return "needs page-locked memory: add --pinned";
    return variant->run ? NULL : "not in this build";
}

void construct_student(void)
{
    static size_t done;
    for (; __start_student_constructors + done != __stop_student_constructors; done++)
        __start_student_constructors[done]();
}
