// What a right or wrong result does not settle by itself.

#include "emulated.h"

// A call of more steps is repeated with other fillings only if it is wrong, or the line is new.
static const double CHEAP_TO_REPEAT = 100000;

// Smaller problems are too small to tell a partial sum from the input.
static const double LEAST_INPUT_BYTES = 2048;

static bool runs_right(void)
{
    report_take_findings();
    return attempt_run() && output_is_right();
}

static bool fail_for(const char *sentence, const char *advice)
{
    report_take_findings();
    report_finding(sentence, advice);
    return attempt.clean = false;
}

// ---- Blocks that the emulator took for idle ----

// If all the blocks together give the right answer, it skips no more.
static bool is_right_with_every_block(void)
{
    skip_idle_blocks(false);
    bool right = runs_right();
    skip_idle_blocks(!right);
    return right;
}

// ---- Values that nothing set ----

typedef struct {
    bool clean;
    uint64_t output_hash, address_hash;
} Outcome;

static uint64_t hash_of_output(void)
{
    const Operand *out = instance.output;
    uint64_t hash = 0xcbf29ce484222325u; // FNV-1a
    for (size_t i = 0; i < byte_count(out); i++)
        hash = (hash ^ ((const unsigned char *)out->result)[i]) * 0x100000001b3u;
    return hash;
}

static Outcome outcome_with(uint32_t filling)
{
    emu_set_filling(filling);
    emu_hash_addresses(true);
    runs_right();
    emu_hash_addresses(false);
    emu_set_filling(EMU_FILL_NAN);
    return (Outcome){attempt.clean, hash_of_output(), traffic.tally.address_hash};
}

// Zero, since it is what a GPU most often gives, and so what a kernel may have come to rely on.
// Leaves a call with NaN in hand, unless the junk matters.
static const char *what_junk_changes(void)
{
    const uint32_t fillings[] = {0, EMU_FILL_HIGH, EMU_FILL_LOW, EMU_FILL_NAN};
    Outcome first = outcome_with(fillings[0]);
    for (size_t i = 1; i < sizeof fillings / sizeof *fillings; i++) {
        Outcome next = outcome_with(fillings[i]);
        if (next.clean != first.clean)
            return "the addresses that it touches depend";
        if (next.clean && next.output_hash != first.output_hash)
            return "the result depends";
        if (next.clean && next.address_hash != first.address_hash)
            return "the addresses that it touches depend";
    }
    return NULL;
}

static char noted[2000]; // the lines that have had a note

static bool is_noted(const EmuWarning *warning)
{
    return strstr(noted, text_of(" %s ", warning->place));
}

static void note(const EmuWarning *warning)
{
    size_t used = strlen(noted);
    if (is_noted(warning) || used + sizeof warning->place + 2 > sizeof noted)
        return;
    snprintf(noted + used, sizeof noted - used, " %s ", warning->place);
    say("A note: %s: %s.\n  %s\n", warning->place, warning->text,
        warning->kind == EMU_ARITHMETIC ? warning->advice
                                        : "That is harmless here: no result depends on the value.");
}

static bool survives_junk(bool right)
{
    EmuWarning junk = traffic.junk, arithmetic = traffic.arithmetic;
    if (right && arithmetic.advice)
        note(&arithmetic);
    if (!junk.advice || (right && is_noted(&junk) && attempt.seen.steps > CHEAP_TO_REPEAT))
        return right;
    const char *changes = what_junk_changes();
    if (changes)
        return fail_for(text_of("%s: %s, and %s on it", junk.place, junk.text, changes),
                        junk.advice);
    if (right)
        note(&junk);
    return right && attempt.clean && output_is_right();
}

// ---- Work that no kernel did ----

// In any order, and in any number of copies.
static bool all_have_gone(Direction direction, const Operand *operand,
                          double (*entry)(const Operand *, size_t))
{
    size_t count = entry_count(operand);
    for (size_t i = 0; i < count; i += count / 32 + 1)
        if (!has_gone(direction, operand->element, entry(operand, i)))
            return false;
    return true;
}

// Has the host got the inputs, perhaps by way of a kernel, and sent the answer? A few small
// integers might match by chance, and where there is one input, its entries may be partial sums.
static bool host_has_made_the_answer(bool downloaded_the_inputs)
{
    int inputs = 0;
    FOR_EACH_OPERAND (it) {
        if (!holds_input(it) || is_integer(it->element) || entry_count(it) < 8)
            continue;
        if (!all_have_gone(TO_HOST, it, input_entry))
            return false;
        inputs++;
    }
    bool telling = (inputs > 1 && instance.pass == TIMED_PASS) ||
                   (downloaded_the_inputs && entry_count(instance.output) >= 8);
    return telling && all_have_gone(TO_DEVICE, instance.output, got);
}

// The host may read a count or partial sums, and may lay the inputs out anew. But kernels must read
// the inputs in some form, and their answer must not be one that the host has sent.
static bool is_the_hosts_work(void)
{
    double bytes = 0, downloaded = 0;
    bool has_some_of_each = true; // without which it can work out nothing
    FOR_EACH_OPERAND (it) {
        if (!holds_input(it))
            continue;
        double taken = instance.task->on_host ? (double)byte_count(it)
                                              : traffic.bytes_downloaded[it - instance.operands];
        bytes += (double)byte_count(it);
        downloaded += taken;
        has_some_of_each &= taken > 0 || entry_count(it) == 1; // a scalar is an argument
    }
    if (bytes < LEAST_INPUT_BYTES)
        return false;
    if (has_some_of_each && downloaded >= bytes / 4 && traffic.bytes_read < 0.75 * bytes)
        return true;
    return host_has_made_the_answer(downloaded >= 0.75 * bytes);
}

bool second_opinion(bool right)
{
    right = survives_junk(right || (traffic.tally.skipped_blocks && is_right_with_every_block()));
    if (right && is_the_hosts_work())
        return fail_for(
            "the answer is right, but the work is done on the host, and not in a kernel",
            "The host may finish a sum of partial results, but a kernel must make them.");
    if (right && traffic.leak)
        return fail_for(text_of("%s: a leak: what is allocated here is never freed", traffic.leak),
                        "Free each allocation before the function returns.");
    return right;
}
