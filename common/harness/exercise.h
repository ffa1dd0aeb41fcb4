// What the harness must know of an exercise to choose its sizes and to label its tables.
#pragma once

#include "harness.h"

// The command line.
typedef struct {
    // As they were written, or NULL. An option that takes no value holds its own name.
    const char *size_given, *variants, *csv, *counts, *card;
    const char *full, *pinned, *sweep, *explain, *estimate, *check, *list;

    Shape size;
    const char *file; // where the problem came from, if it cannot change its size
    uint64_t seed;
    size_t repeat; // 0: as many timed runs as fit a row's time budget
} Options;

// An option that one exercise adds. A list of them ends in one without a name.
typedef struct {
    const char *name;     // "--tol"
    const char *argument; // what --help calls its value: "T"
    const char *help;
    const char **value; // receives the text that follows the option
} ExtraOption;

// Stops the program, with status 2, at text that is not such a number.
size_t option_count(const char *option, const char *text, size_t least, size_t most);

typedef struct {
    const char *name; // its folder
    const char *title;
    const char *element; // what its size counts: "floats"
    int dimensions;      // how many numbers make a size
    bool square;         // its one number G stands for G × G
    bool blocks_2d;
    bool rows_lengthen; // with the size, so that no small run can be stretched into an estimate
    Unit unit;
    Precision precision;
    const Variant *variants; // ends in one without a name

    Shape gpu_size, emulator_size, explain_size; // the defaults
    double slow_steps;                           // the most Cost.steps that a slow variant is given
    const Ragged *ragged, *more; // for --check; of the second, TRY needs a GPU or --full

    // The spec's task, whose operands the harness then fills. Or else the next two.
    const struct Task *task;
    Cost (*cost)(Shape shape);
    void (*launch)(AnyFunction *function, Place place); // for a variant's `prepare` and `setup`

    // For an exercise with options of its own.
    const ExtraOption *options;
    void (*configure)(Options *options);    // checks those options and reads files, before all else
    Shape (*fit_to_card)(Shape shape);      // adjusts the default size, once the card is known
    bool (*offers)(const Variant *variant); // false for a row that those options rule out
    void (*conclude)(FILE *out);            // prints more under each table
} Exercise;

// The exercise whose problem is the first task of its spec.
Exercise *exercise_of_spec(const Variant *variants);
