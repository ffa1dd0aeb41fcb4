// The PTX instructions that the emulator has. include/emu/instructions.h has what they turn into.
#include "rewrite.h"

static bool has(const Instruction *in, const char *qualifiers)
{
    size_t length = strlen(qualifiers);
    for (const char *at = in->opcode; (at = strstr(at, qualifiers)); at++)
        if (strchr(".:", at[length]))
            return true;
    return false;
}

static const char *value(const Instruction *in, unsigned operand)
{
    return in->operands[operand].values[0];
}

static void write_pointer(const Instruction *in, unsigned operand, bool shared, FILE *out)
{
    fprintf(out, shared ? "emu_shared_pointer(%s, emu_at)" : "(void *)(%s)", value(in, operand));
}

static void write_registers(const Operand *operand, FILE *out)
{
    fputs("EmuRegisters{{", out);
    for (unsigned i = 0; i < operand->count; i++)
        fprintf(out, "(uint32_t)%s, ", operand->values[i]);
    fputs("}}, ", out);
}

// Ends a call whose result is `emu_result`, and hands that out.
static void write_results(const Operand *operand, FILE *out)
{
    fputs("emu_at);", out);
    for (unsigned i = 0; i < operand->count; i++)
        fprintf(out, " %s = emu_result.r[%u];", operand->values[i], i);
}

// ---- Tensor cores ----

static bool mma(const Instruction *in, FILE *out)
{
    static const struct {
        const char *types, *input, *sum;
        unsigned per_register, sum_registers;
    } forms[] = {{".f32.f16.f16.f32", "EMU_F16", "EMU_F32", 2, 4},
                 {".f16.f16.f16.f16", "EMU_F16", "EMU_F16", 2, 2},
                 {".f32.bf16.bf16.f32", "EMU_BF16", "EMU_F32", 2, 4},
                 {".f32.tf32.tf32.f32", "EMU_TF32", "EMU_F32", 1, 4}};
    unsigned k = has(in, ".m16n8k16") ? 16 : has(in, ".m16n8k8") ? 8 : has(in, ".m16n8k4") ? 4 : 0;
    for (size_t f = 0; f < sizeof forms / sizeof *forms; f++) {
        const Operand *d = in->operands, *a = d + 1, *b = d + 2, *c = d + 3;
        if (!has(in, forms[f].types) || !has(in, ".row.col") || in->count != 4 ||
            4 * b->count * forms[f].per_register != k || a->count != 2 * b->count ||
            c->count != forms[f].sum_registers || d->count != c->count)
            continue;
        fprintf(out, "EmuRegisters emu_result = emu_mma_registers({16, 8, %u, %s, %s, %s, 1}, ", k,
                forms[f].input, forms[f].sum, forms[f].sum);
        for (const Operand *input = a; input <= c; input++)
            write_registers(input, out);
        write_results(d, out);
        return true;
    }
    return false;
}

static bool ldmatrix(const Instruction *in, FILE *out)
{
    unsigned matrices = has(in, ".x4") ? 4 : has(in, ".x2") ? 2 : 1;
    if (!has(in, ".m8n8") || !has(in, ".b16") || in->count != 2 || in->operands->count != matrices)
        return false;
    fprintf(out, "EmuRegisters emu_result = emu_ldmatrix(%u, %d, %s, ", matrices, has(in, ".trans"),
            value(in, 1));
    write_results(in->operands, out);
    return true;
}

// ---- Memory ----

static bool cp_async(const Instruction *in, FILE *out)
{
    unsigned count = in->count - has(in, "::cache_hint");
    if (count != 3 && count != 4)
        return false;
    fprintf(out, "static_assert(%s == 16", value(in, 2));
    if (has(in, ".ca"))
        fprintf(out, " || %s == 8 || %s == 4", value(in, 2), value(in, 2));
    fputs(", \"cp.async copies 16 bytes, or with .ca also 4 or 8\"); emu_cp_async(", out);
    write_pointer(in, 0, true, out);
    fprintf(out, ", (void *)(%s), %s, ", value(in, 1), value(in, 2));
    if (count == 4 && in->operands[3].is_predicate)
        fprintf(out, "%s ? 0 : %s, emu_at);", value(in, 3), value(in, 2));
    else
        fprintf(out, "%s, emu_at);", value(in, count - 1));
    return true;
}

static bool commit_group(const Instruction *in, FILE *out)
{
    fputs("emu_async_commit();", out);
    return in->count == 0;
}

static bool wait_group(const Instruction *in, FILE *out)
{
    return in->count == 1 && fprintf(out, "emu_async_wait((unsigned)%s);", value(in, 0));
}

static bool wait_all(const Instruction *in, FILE *out)
{
    fputs("emu_async_commit(); emu_async_wait(0);", out);
    return in->count == 0;
}

static bool cvta(const Instruction *in, FILE *out)
{
    if (in->count != 2 || !(has(in, ".shared") || has(in, ".global")))
        return false;
    fprintf(out, "%s = %s(uintptr_t)", value(in, 0), has(in, ".to.shared") ? "(uint32_t)" : "");
    write_pointer(in, 1, has(in, "cvta.shared"), out);
    fputs(";", out);
    return true;
}

// ld.relaxed and st.relaxed, which are atomic for each element.
static bool relaxed(const Instruction *in, FILE *out)
{
    bool load = has(in, "ld");
    const char *type = strrchr(in->opcode, '.') + 2;
    unsigned bytes = !strcmp(type, "64") ? 8 : !strcmp(type, "32") ? 4 : 0;
    const Operand *data = &in->operands[!load];
    for (unsigned i = 0; bytes && in->count == 2 && i < data->count; i++) {
        fprintf(out, load ? "%s = emu_load_relaxed((char *)" : "emu_store_relaxed(%s, (char *)",
                data->values[i]);
        write_pointer(in, load, has(in, ".shared"), out);
        fprintf(out, " + %u, %u, emu_at);", i * bytes, bytes);
    }
    return bytes && in->count == 2;
}

// ---- What those need around them ----

static bool cvt(const Instruction *in, FILE *out)
{
    const char *function = has(in, "cvt.rna.tf32.f32")                        ? "emu_round_to_tf32"
                           : has(in, "cvt.u32.u64") || has(in, "cvt.u64.u32") ? ""
                                                                              : NULL;
    return function && in->count == 2 &&
           fprintf(out, "%s = %s((uint32_t)%s);", value(in, 0), function, value(in, 1));
}

static bool setp(const Instruction *in, FILE *out)
{
    return in->count == 3 && (has(in, ".b32") || has(in, ".u32") || has(in, ".s32")) &&
           fprintf(out, "%s = (uint32_t)%s %s (uint32_t)%s;", value(in, 0), value(in, 1),
                   has(in, ".eq") ? "==" : "!=", value(in, 2));
}

bool translate_instruction(const Instruction *in, FILE *out)
{
    static const struct {
        const char *start;
        bool (*translate)(const Instruction *, FILE *);
    } known[] = {
        {"mma.sync.", mma},
        {"ldmatrix.", ldmatrix},
        {"cp.async.ca.", cp_async},
        {"cp.async.cg.", cp_async},
        {"cp.async.commit_group", commit_group},
        {"cp.async.wait_group", wait_group},
        {"cp.async.wait_all", wait_all},
        {"cvta.", cvta},
        {"ld.relaxed.", relaxed},
        {"st.relaxed.", relaxed},
        {"cvt.", cvt},
        {"setp.eq.", setp},
        {"setp.ne.", setp},
    };
    bool needs_ampere =
        has(in, "cp.async") || has(in, ".m16n8k16") || has(in, ".bf16") || has(in, ".tf32");
    if (needs_ampere)
        fprintf(out, "::emu::need_ampere(\"%s\", emu_at); ", in->opcode);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (!strncmp(in->opcode, known[i].start, strlen(known[i].start)))
            return known[i].translate(in, out);
    return false;
}
