// The rewriter's parts. Each rewrite takes the index of the token that calls for it.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- tokens.c: preprocessed C++ as a list of tokens, each of which can be given other text ----

typedef struct {
    const char *text; // in the source; what lies between two tokens is copied as it is
    size_t length;
    const char *file; // as a line marker quotes it
    int line;
    bool system;             // from a system header
    int unroll;              // N after `#pragma unroll N`, or -1 if that has no number
    const char *replacement; // or NULL
} Token;

// Punctuation is one character a token. An empty token stands before the first and after the last.
extern Token *tokens;
extern size_t token_count;

// Takes the source over, and blanks the pragmas that only nvcc knows.
void tokens_read(char *source);
void tokens_write(FILE *out);

bool is(size_t i, const char *text);
bool is_one_of(size_t i, const char *words); // separated by spaces
bool is_name(size_t i);

// The other bracket of a (), [] or {} pair, in either direction. An end token if there is none.
size_t partner(size_t i);

// The first token from `first` up to `last` that is one of the words, or 0.
size_t find_word(size_t first, size_t last, const char *words);

// How many tokens from `first` to before `end` are that text.
int count_of(size_t first, size_t end, const char *text);

// The first token that is one of the words and is outside brackets, or `end`.
size_t next_outside_brackets(size_t i, size_t end, const char *words);

// Tokens `first` to `last` as they now stand, on one line.
const char *spelling(size_t first, size_t last);

// A new string. The rewriter runs briefly, and frees nothing.
__attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...);
__attribute__((returns_nonnull)) void *or_die(void *memory);

#define replace(i, ...) (tokens[i].replacement = text_of(__VA_ARGS__))
void erase(size_t first, size_t last);

// Says that the emulator cannot run `what`, and exits with status 3.
__attribute__((noreturn)) void refuse(size_t i, const char *what);

// ---- main.c ----

// The device function that is being read, or the last one.
extern struct Function {
    size_t body, end; // its braces
    bool is_kernel, also_for_host;
} function;

// ---- toolkit.c: a real CUDA toolkit's headers, which the compiler may find, but never work ----

// The name by which such a header is included, or NULL for any other file.
const char *toolkit_header(const char *path);

// ---- launches.c ----

bool starts_launch(size_t i); // the first < of <<<
void rewrite_launch(size_t i);
void rewrite_void_cast(size_t i); // any `void`

// ---- assembly.c ----

void rewrite_assembly(size_t i);

// ---- ptx.c: one instruction of inline PTX, with its operands as C++ expressions ----

enum { MOST_OPERANDS = 5, LONGEST_VECTOR = 4 };

// A register, a number, {a, vector} or an [address]. Every value is a uint64_t that holds its bits.
typedef struct {
    const char *values[LONGEST_VECTOR];
    unsigned count;
    bool is_predicate;
} Operand;

typedef struct {
    const char *opcode; // with its qualifiers, such as cp.async.ca.shared.global
    Operand operands[MOST_OPERANDS];
    unsigned count;
} Instruction;

// C++ that does the instruction, with `emu_at` for its site. NULL if the emulator does not have it.
const char *translate_instruction(const Instruction *instruction);

// ---- loops.c ----

// Those of the function in hand, once all else in it has been rewritten.
void rewrite_loops(void);

typedef struct {
    size_t keyword;
    size_t test, step, close;  // the first tokens of its two clauses, and the ) after them
    size_t end;                // the body's last token
    size_t tested, tested_end; // what decides when it ends: in its head, its tail or its body
} Loop;

size_t statement_end(size_t i);
bool is_variable(size_t i);
bool is_assigned(size_t i);
bool is_passed_in(size_t i); // as a parameter of the function in hand, unless that is a kernel

// Whether the name at `name` stands, in a way that `how` accepts, from `first` to before `end`.
bool occurs(size_t name, size_t first, size_t end, bool (*how)(size_t));

// The tokens of `n` in a test such as `i < n`. False if the test has another form.
bool find_limit(const Loop *loop, size_t *first, size_t *last);

// False for a range-for, a macro's `do … while (0)`, a loop that only `return` may leave, and one
// that a pragma must precede.
bool read_loop(size_t keyword, Loop *loop);

// ---- overheads.c ----

void report_overheads(void); // of the function in hand

// ---- declarations.c ----

// The first token of the declaration that holds token i.
size_t declaration_start(size_t i);

bool declares_function(size_t i);

// The { that opens the function being declared, or 0 if it has no body here.
size_t function_body(size_t i);

void rewrite_kernel(size_t i, size_t body);

extern bool relocatable; // other files may use its variables, as with nvcc -rdc=true

// Moves the variables being declared into the emulator's memory.
void rewrite_variables(size_t i);
