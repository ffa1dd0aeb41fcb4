// From the command line to the exit status. Whatever can be refused is refused before work starts.

#include "host/memory.h"
#include "job.h"
#include <libgen.h>
#include <unistd.h>

Job job;

static OutputFile *csv;
static Trial trial;
static size_t trials_planned;
static bool all_right = true;

// ---- Before the work ----

static void list_variants(const Exercise *exercise)
{
    for (const Variant *variant = exercise->variants; variant->name; variant++)
        if (!exercise->offers || exercise->offers(variant))
            printf("%-18s %-8s %s\n", variant->name, kind_names[variant->kind], variant->idea);
}

// Only the emulator can explain or estimate a kernel, so a GPU program hands over to its twin.
static void become_emulator(const Exercise *exercise, char **argv)
{
    char self[PATH_MAX] = "";
    if (readlink("/proc/self/exe", self, sizeof self - 1) > 0)
        execv(text_of("%s/emu/%s", dirname(self), exercise->name), argv);
    fail(EXIT_USAGE, "that needs the emulator's program, bin/emu/%s; `make` builds it",
         exercise->name);
}

static void require_room(double available, const char *where)
{
    double bytes = job.exercise->cost(job.options.size).bytes;
    const char *file = job.options.file;
    if (bytes > available)
        fail(EXIT_USAGE, "%s%s is too large: it needs %s of memory, and the %s has %s free",
             file ? "" : "--size ", file ? file : size_text(job.options.size), format_bytes(bytes),
             where, format_bytes(available));
}

static void settle_size(Options *options)
{
    bool given = options->size_given || options->file;
    bool must_fit = options->file || (given && !options->estimate);
    if (must_fit)
        require_room(host_memory_available(), "host");
    card_open(job.exercise->name);
    if (!given)
        options->size = default_size();
    trial = trial_plan(options->size);
    if (trial.count == 0 && !options->variants)
        fail(EXIT_USAGE, "only the student's variant can run here: give --variant student");
    if (trial.count == 0)
        fail(EXIT_USAGE, "--variant '%s' matches nothing here; --list shows the variants",
             options->variants);
    if (must_fit && trial_needs_device(&trial))
        require_room(card_free_bytes(), backend.device);
}

void driver_begin(Exercise *exercise, int argc, char **argv)
{
    guard_standard_streams();
    job = (Job){exercise, parse_options(exercise, argc, argv), .text = stdout};
    Options *options = &job.options;
    if ((options->explain || options->estimate || (options->card && !options->check)) &&
        !backend.estimator)
        become_emulator(exercise, argv);
    job.card = backend.estimator ? estimate_card(options->card) : NULL;
    if (exercise->configure)
        exercise->configure(options);
    if (options->list) {
        list_variants(exercise);
        exit(EXIT_OK);
    }
    if (options->file && options->sweep)
        fail(EXIT_USAGE, "--sweep needs a problem that can change its size, and a file cannot");
    const char *path = options->counts ? options->counts : options->csv;
    csv = path ? output_open(options->counts ? "--counts" : "--csv", path) : NULL;
    settle_size(options);

    bool csv_alone = path && strcmp(path, "-") == 0;
    bool estimating = options->estimate || (job.card && !csv_alone && trial_needs_device(&trial));
    job.mode = options->check     ? &check_mode
               : options->explain ? &explain_mode
               : estimating       ? &estimate_mode
                                  : &compare_mode;
    if (csv_alone)
        job.text = fopen("/dev/null", "w");
    if (csv) {
        job.csv = output_stream(csv);
        csv_header();
    }
}

// ---- Each size ----

bool next_size(Shape *size)
{
    if (trials_planned > 0) {
        if (job.mode->trial_ends)
            job.mode->trial_ends(&trial);
        for (size_t i = 0; i < trial.count; i++)
            all_right &= trial.results[i].status != FAILED;
        instance_end();
    }
    do {
        if (!job.mode->plan(&trial, trials_planned++))
            return false;
    } while (trial.count == 0);

    if (job.exercise->task) {
        instance_describe(job.exercise->task, trial.shape);
        trial.shape = instance.shape;
    }
    trial_begin(&trial);
    *size = trial.shape;
    return true;
}

static Operand *allocate_operand(const char *name, Place place)
{
    FOR_EACH_OPERAND (operand)
        if (strcmp(operand->name, name) == 0) {
            instance_allocate(operand, place);
            return operand;
        }
    fail(EXIT_USAGE, "spec.c has no operand named %s", name);
}

void *host_operand(const char *name)
{
    return allocate_operand(name, ON_HOST)->host;
}

void *device_operand(const char *name)
{
    return allocate_operand(name, ON_DEVICE)->device;
}

int driver_end(void)
{
    if (job.mode->finish)
        job.mode->finish();
    if (csv)
        output_commit(csv);
    return all_right ? EXIT_OK : EXIT_WRONG;
}
