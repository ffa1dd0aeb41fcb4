#include "job.h"

enum { MAX_BLOCK = 1024 };

const char *const kind_names[] = {"cpu", "core", "tuned", "library", "student"};

static Options given;
static const char *seed, *repeat, *block, *help;

static const ExtraOption common_options[] = {
    {"--size", "SIZE", "the problem; 1e6 and 2^20 are numbers too", &given.size_given},
    {"--variant", "A,B", "only these, by name or kind: cpu, core, tuned, library", &given.variants},
    {"--list", NULL, "show the variants", &given.list},
    {"--full", NULL, "run the slow rungs at the full size too, all in one table", &given.full},
    {"--csv", "FILE", "also write CSV; with -, CSV alone goes to standard output", &given.csv},
    {"--seed", "N", "the inputs' seed (1)", &seed},
    {"--repeat", "N", "timed runs (up to 15, as time allows)", &repeat},
    {"--block", "N", "threads a block in the core rungs (256; 16x16 for matrix × matrix)", &block},
    {"--pinned", NULL, "use page-locked host memory, and show what that changes", &given.pinned},
    {"--sweep", NULL, "run a range of sizes, up to --size", &given.sweep},
    {"--check", NULL, "time nothing; check awkward shapes from small to large", &given.check},
    {"--explain", NULL, "show why each rung is fast or slow (needs no GPU)", &given.explain},
    {"--estimate", NULL, "check a small size only, and estimate the rest (needs no GPU)",
     &given.estimate},
    {"--card", "NAME", "the card to estimate for, such as t4 or rtx4090 (h100)", &given.card},
    {"--counts", "FILE", "--estimate, and write each rung's operations and bytes as CSV",
     &given.counts},
    {"--help", NULL, "show this", &help},
    {0},
};

static void print_options(const ExtraOption *option)
{
    for (; option && option->name; option++)
        printf("  %s %-*s %s\n", option->name, 22 - (int)strlen(option->name),
               option->argument ? option->argument : "", option->help);
}

static void print_help(const Exercise *exercise)
{
    static const char *const forms[] = {NULL, "N", "RxC, or N for NxN", "MxNxK, or N for NxNxN"};
    static const char *const examples[] = {NULL, "1e6", "1000x300", "500x300x200"};
    printf("%s: runs each variant, checks it against the CPU and times it.\n\n", exercise->title);
    printf("Usage: %s [options]\n", exercise->name);
    print_options(common_options);
    print_options(exercise->options);
    printf("\nSIZE is %s.\n",
           exercise->square ? "G, for a G × G grid" : forms[exercise->dimensions]);
    printf(
        "Exit status: 0 all right, 1 a wrong result, 2 bad usage or input, 3 no usable GPU.\n\n");
    printf("Example: %s --size %s --variant one-block,multi-block --csv times.csv\n",
           exercise->name, exercise->square ? "32" : examples[exercise->dimensions]);
}

static const ExtraOption *find_option(const ExtraOption *option, const char *word)
{
    size_t length = strcspn(word, "=");
    for (; option && option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return option;
    return NULL;
}

static void collect_words(const Exercise *exercise, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *word = strcmp(argv[i], "-h") == 0 ? "--help" : argv[i];
        const char *equals = strchr(word, '=');
        const ExtraOption *option = find_option(common_options, word);
        if (!option && !(option = find_option(exercise->options, word)))
            fail(EXIT_USAGE, "unknown option '%s'; --help lists the options", word);

        if (!option->argument && equals)
            fail(EXIT_USAGE, "%s takes no value", option->name);
        else if (!option->argument)
            *option->value = option->name;
        else if (equals)
            *option->value = equals + 1;
        else if (i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0)
            *option->value = argv[++i];
        else
            fail(EXIT_USAGE, "%s needs a value: %s %s", option->name, option->name,
                 option->argument);
    }
}

size_t option_count(const char *option, const char *text, size_t least, size_t most)
{
    size_t count = 0;
    const char *problem = parse_count(text, &count);
    if (problem)
        fail(EXIT_USAGE, "%s '%s': %s", option, text, problem);
    if (count < least || count > most)
        fail(EXIT_USAGE, "%s '%s': write a number from %zu to %zu", option, text, least, most);
    return count;
}

static Shape option_shape(const char *option, const char *text, int dimensions)
{
    Shape shape;
    const char *problem = parse_shape(text, dimensions, &shape);
    if (problem)
        fail(EXIT_USAGE, "%s '%s': %s", option, text, problem);
    return shape;
}

static void set_block(const char *text, bool two_dimensional)
{
    Shape shape = option_shape("--block", text, two_dimensional ? 2 : 1);
    size_t width = shape.n[0], height = two_dimensional ? shape.n[1] : 1;
    if (width > MAX_BLOCK || height > MAX_BLOCK || width * height > MAX_BLOCK)
        fail(EXIT_USAGE, "--block '%s': a block holds at most %d threads%s", text, MAX_BLOCK,
             two_dimensional ? ", such as 32x32" : "");
    block_size = (unsigned)width;
    block_height = (unsigned)height;
}

static void check_variant_list(const Exercise *exercise, const char *list)
{
    char *copy = strdup(list), *rest = copy;
    for (const char *word; (word = strsep(&rest, ","));) {
        bool known = false;
        for (int kind = CPU; kind <= STUDENT; kind++)
            known |= strcmp(word, kind_names[kind]) == 0;
        for (const Variant *variant = exercise->variants; variant->name; variant++)
            known |= strcmp(word, variant->name) == 0;
        if (!known)
            fail(EXIT_USAGE, "unknown variant '%s'; --list shows the variants", word);
    }
    free(copy);
}

bool is_listed(const char *word)
{
    return given.variants && strstr(text_of(",%s,", given.variants), text_of(",%s,", word));
}

static void refuse_together(const char *one, const char *other)
{
    if (one && other)
        fail(EXIT_USAGE, "%s and %s do not go together; choose one", one, other);
}

Options parse_options(const Exercise *exercise, int argc, char **argv)
{
    collect_words(exercise, argc, argv);
    if (help) {
        print_help(exercise);
        exit(EXIT_OK);
    }
    given.estimate = given.counts ? "--counts" : given.estimate;
    refuse_together(given.check, given.sweep);
    refuse_together(given.explain, given.sweep ? given.sweep : given.check);
    refuse_together(given.explain, given.csv ? "--csv" : NULL);
    refuse_together(given.estimate, given.check ? given.check : given.explain);
    refuse_together(given.counts ? "--counts" : NULL, given.csv ? "--csv" : NULL);
    if (given.variants)
        check_variant_list(exercise, given.variants);
    set_block(block ? block : exercise->blocks_2d ? "16x16" : "256", exercise->blocks_2d);
    if (given.size_given)
        given.size = option_shape("--size", given.size_given, exercise->dimensions);
    given.seed = seed ? option_count("--seed", seed, 0, SIZE_MAX) : 1;
    given.repeat = repeat ? option_count("--repeat", repeat, 1, MAX_REPEAT) : 0;
    return given;
}
