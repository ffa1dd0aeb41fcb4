// The parts of a kernel's explanation. All print within 100 columns, and for one launch on average.
#pragma once

#include "emu/estimate/model.h"

// ---- picture.c ----

// Notes who touches what in each kernel's first launch.
extern Listener emu_painter;

// Of the busiest arrays.
void emu_print_pictures(FILE *out, const Profile *profile, unsigned most);
void emu_forget_pictures(void);

// ---- lines.c ----

// The table by source line.
void emu_print_lines(FILE *out, const Profile *profile);

// ---- banks.c ----

// Draws the instruction's worst request, and says what would help.
void emu_print_conflict(FILE *out, const Instruction *instruction);

// ---- registers.c ----

// Of one thread. All are 0 if there is no nvcc, or it cannot compile the kernel's file.
typedef struct {
    unsigned registers, local_bytes, spilled_bytes;
} Resources;

Resources emu_ask_nvcc(const EmuCard *card, const Profile *profile);
