// The driver of a problem that has none of its own. It times the spec's first function beside the
// library's, which the linker names: -Wl,--defsym=library_function=sum_library.

#include "harness/driver.h"
#include "harness/instance.h"

OPTIONAL AnyFunction library_function;

static void run_variants(Shape size)
{
    instance_begin(instance.task, size);
    while (next_inputs()) {
        instance_copy_in();
        for (Result *row; (row = next_variant());) {
            while (next_run(row)) {
                timer_start(!instance.task->on_host);
                instance_call(row->variant->run, ON_DEVICE);
                row->run_ms = (float)timer_stop();
            }
            instance_copy_out();
            check_output(row);
        }
    }
}

int main(int argc, char **argv)
{
    const Variant variants[] = {
        {"library", LIBRARY, library_function, .idea = "NVIDIA's own"},
        {"student", STUDENT, spec.tasks[0].function, .idea = "yours"},
        {0},
    };
    Exercise *exercise = exercise_of_spec(library_function ? variants : variants + 1);
    driver_begin(exercise, argc, argv);
    for (Shape size; next_size(&size);)
        run_variants(size);
    return driver_end();
}
