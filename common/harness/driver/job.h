// The parts behind harness/driver.h. driver.c makes a job of the command line, and picks its mode.
// The mode plans trials and prints them, and trial.c takes the driver's loops through each.
#pragma once

#include "harness/driver.h"
#include "harness/instance.h"

enum { MAX_VARIANTS = 48, MAX_TABLES = 10, MAX_REPEAT = 10000 };

// Some variants on one problem: each is run, checked and timed on the same inputs.
typedef struct {
    Shape shape;
    Result results[MAX_VARIANTS];
    size_t count;
    bool timed;                  // or else each variant runs just once on each set of inputs
    bool estimated, ran_in_full; // its GPU rows' times are estimates; they ran at this very size

    // One copy in and one copy out. They are the same for every variant, so they are timed once.
    double copies_ms;
    double pageable_copies_ms; // before --pinned took effect
} Trial;

// One of the things that a program can be asked to do: which trials it takes, and what it prints.
typedef struct {
    bool (*plan)(Trial *trial, size_t index); // false after the last trial
    // The rest is optional. The first two see each row of the last pass, in order.
    void (*row_begins)(const Trial *trial, const Result *row);
    void (*row_ends)(const Trial *trial, const Result *row);
    void (*watch_run)(const Trial *trial, Result *row, bool begins); // around each GPU run
    void (*trial_ends)(Trial *trial);
    void (*finish)(void);
} Mode;

extern const Mode compare_mode, estimate_mode, check_mode, explain_mode;

// What this program has been asked.
typedef struct {
    const Exercise *exercise;
    Options options;
    const Mode *mode;
    const EmuCard *card; // to estimate for, if the back end can
    FILE *text, *csv;    // the second may be NULL
} Job;

extern Job job;

// Makes it the one that next_inputs, next_variant and next_run go through.
void trial_begin(Trial *trial);

// ---- standard_streams.c ----

// Keeps any file from taking the place of a closed standard stream, and has the program end with
// status 2 if standard output could not be written. Call it first.
void guard_standard_streams(void);

// ---- options.c ----

// Stops the program, with status 2, at text that it cannot use.
Options parse_options(const Exercise *exercise, int argc, char **argv);

// Does --variant list this name or kind?
bool is_listed(const char *word);
extern const char *const kind_names[];

// ---- plan.c: which variants meet at which size ----

// A trial of the variants that the options choose. Those that cannot run here are already skipped.
Trial trial_plan(Shape shape);
bool trial_needs_device(const Trial *trial);

// Drops the other rows, and returns how many are left.
size_t keep_only(Trial *trial, bool (*keep)(const Trial *trial, const Result *row));

// Plans the timed tables for a size. Some may be empty.
void plan_tables(Shape size);
extern Trial tables[MAX_TABLES];
extern size_t table_count;

// ---- sizing.c: sizes that suit the machine ----

// The exercise's default, or a smaller one where memory is short or the card is small.
Shape default_size(void);

// Every dimension halved; a vector's length quartered, so that the work shrinks at a like pace.
Shape next_smaller(Shape shape);

// The shape itself, or else the first smaller one that costs no more than that.
Shape shrink_to(Shape shape, double most_bytes, double most_steps);

bool suits_slow_variants(Shape shape);
const char *size_text(Shape shape); // "33x17", until the next call

// ---- estimate_row.c: estimated times, for the job's card and options ----

// Sets the row's times and limit for the table's size, or says in its note why it has none.
void estimate_row(Result *row, Trial *table);

// Takes an estimate that was made some other way.
void estimate_fill_row(Result *row, const EmuEstimate *estimate);

// Sets the table's times for copying the device's arrays, were they `stretch` times as large.
void estimate_copies(Trial *table, double stretch);

// ---- table.c: tables for people. They fit 100 columns, and have colour only on a terminal ----

// What runs, and where.
void table_title(void);

// Is this a row that others are compared with? It must be measured before any row is printed.
bool table_is_baseline(const Result *result);

void table_head(const Trial *trial);
void table_row(const Trial *trial, const Result *result);

// What share of the time the copies took.
void table_foot(const Trial *trial);

// Under estimates for other sizes: the size that really ran.
void table_checked(const Trial *trial);

// ---- csv.c: its columns and their order are fixed, since outside scripts read them ----

// With --counts, the rows are what each estimated variant computes and requests of global memory.
void csv_header(void);
void csv_rows(const Trial *trial);

// ---- progress.c: a sign of life, on standard error, in any step of over two seconds ----

// `label` must last until progress_end.
void progress_begin(const char *label);
void progress_end(void);

// ---- cpu_threads.c: keeping idle threads out of a CPU row's time ----

// Waits, for up to half a second, until they all sleep.
void wait_for_quiet(void);

// Wakes OpenMP's threads, and moves each to a core of its own.
void spread_threads(void);
