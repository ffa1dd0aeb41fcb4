// The judge, which scripts/grade links with a submission and a problem's spec.c. These are the
// parts that it has on either back end.
#pragma once

#include "harness/instance.h"

// ---- What differs between the emulator's judge and the GPU's: emulated/ and gpu/ define it ----

typedef struct {
    const char *name;
    void (*run)(const Task *task);
} Stage;

// The last has no name.
extern const Stage stages[];

// The rest of the command line, which ends in NULL.
extern char **stage_arguments;

// What was seen of one call. A GPU gives only the time.
typedef struct {
    double ms;
    double steps; // the emulator's, which are the same on every machine
    double launches, threads;
    const char *refusal; // where and why a launch was refused, or NULL
    const char *junk;    // where a value that nothing had set was first read, or NULL
} Watched;

// Around a call at the instance in hand.
void watch_begin(void);
Watched watch_end(void);

// Settles what one call cannot show, with more calls if need be. Returns whether the attempt in
// hand is right. If it is not, it is left in hand, with a finding if there is more to say.
bool second_opinion(bool right);

// ---- attempt.c: one call of the student's function on one problem, and what came of it ----

// harness/instance.h has the task, the shape and the operands.
typedef struct {
    double *before; // what each entry of the output holds when the call begins

    // After a call.
    bool clean;
    Result harm; // what a call that was not clean did, unless the emulator has made a finding of it
    bool right_for_integers; // at this shape
    Watched seen;
    double steps; // of every call at this shape
} Attempt;

// The one in hand.
extern Attempt attempt;

void attempt_begin(const Task *task, Shape shape);

// Gives the inputs new values on the host, and the output junk unless it is an input too.
void attempt_fill(Pass pass);

// Calls the function. Returns false if the emulator, CUDA or a guard zone showed a mistake.
bool attempt_call(void);

// The same, between copying everything in and copying the output back.
bool attempt_run(void);

// Does the entry hold what it held before the call?
bool is_untouched(size_t entry);

// Judges the call that has just been made, and reports what is wrong.
bool attempt_is_acceptable(void);

// Integers show a wrong term, however small, and random numbers a loss of precision. Makes the
// `first` pass, and the other too if that cost no more steps than are `affordable`.
bool is_right_at(const Task *task, Shape shape, Pass first, double affordable);

// The shape that --size gives this task. Stops the program, with status 2, if it is no size.
Shape shape_from(const Task *task, const char *size);

// ---- diagnose.c: the first wrong entry of a result, a map, and the likely cause ----

// From best to worst.
typedef enum { RIGHT, WRONG, MADE_FROM_OLD, NEVER_WRITTEN } Mark;

// Reports the attempt in hand, whose result is wrong. It calls the function a few times more, and
// may leave another attempt in hand.
void diagnose(void);

// "c[3][4] is 5, but should be 6"
const char *entry_in_words(size_t entry, Mark mark, double value);

// diagnose_map.c
void draw_map(const Mark *marks, size_t rows, size_t cols);

// diagnose_values.c: the usual mistake that would give just the numbers in hand, or NULL.
const char *cause_of_values(size_t first_wrong);

// ---- report.c: what the judge tells scripts/grade ----

// It goes into the files of one folder, and never to standard output, where a submission could
// print the same. Tabs stand between the fields of a line.
//
//     feedback   for the student
//     findings   what the emulator has found, and the judge has not yet moved to the feedback
//     place      in case the program does not survive: a Phase, the size, and the call in words
//     verdict    pass, fail, missing, not-attempted or not-judged; the size; the reason
//
// A stage may leave files of its own beside these.

extern const char *report_folder;

// No file may stay open while a submission runs, so that it has no descriptor to print to.
FILE *report_open(const char *file, const char *mode);

// Adds to the named file.
PRINTF_LIKE(2) void report_to(const char *file, const char *format, ...);
#define say(...) report_to("feedback", __VA_ARGS__)

// Whose fault is it if the program dies now?
typedef enum {
    JUDGING,
    CALLING,
    CALLING_ON_JUNK, // the student's host code has been given results that mean nothing
} Phase;

// Before a call at the instance in hand. From then on, only that call's output counts as printed.
void report_enter(void);
void report_phase(Phase phase);

// The latest call in words: "in dot_student at n = 33".
extern char report_place[];

// The latest call has failed. Further calls change neither the place nor what was printed.
void report_stay(void);

// For a child process: whatever it reports or prints is dropped, but for findings.
void report_nothing(void);

// Empties the emulator's findings, and returns them.
const char *report_take_findings(void);

// Adds one of the judge's own to the emulator's findings.
void report_finding(const char *sentence, const char *advice);

// The first verdict is the one that stays.
void report_verdict(const char *verdict, const char *reason);
#define report_failure(...) report_verdict("fail", text_of(__VA_ARGS__))

// Fails the submission for the emulator's findings, or else for the attempt's harm.
void report_fault(void);

// Gives `pass` unless there is a verdict, and ends the program without a submission's exit
// handlers.
__attribute__((noreturn)) void report_finish(void);
