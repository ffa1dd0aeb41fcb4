// The PTX instructions that the emulator has. include/emu/instructions.h has what they turn into.
// Each translation is some C++ statements, or NULL for a form that the emulator lacks.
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

static const char *pointer(const Instruction *in, unsigned operand, bool shared)
{
    return text_of(shared ? "emu_shared_pointer(%s, emu_at)" : "(void *)(%s)", value(in, operand));
}

static const char *registers(const Operand *operand)
{
    const char *list = "";
    for (unsigned i = 0; i < operand->count; i++)
        list = text_of("%s(uint32_t)%s, ", list, operand->values[i]);
    return text_of("EmuRegisters{{%s}}", list);
}

// Hands out the registers that the call returns.
static const char *assign(const Operand *operand, const char *call)
{
    const char *code = text_of("EmuRegisters emu_result = %s;", call);
    for (unsigned i = 0; i < operand->count; i++)
        code = text_of("%s %s = emu_result.r[%u];", code, operand->values[i], i);
    return code;
}

// ---- Tensor cores ----

static const char *mma(const Instruction *in)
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
        if (!has(in, forms[f].types) || !has(in, ".row.col") ||
            4 * b->count * forms[f].per_register != k || a->count != 2 * b->count ||
            c->count != forms[f].sum_registers || d->count != c->count)
            continue;
        return assign(d,
                      text_of("emu_mma_registers({16, 8, %u, %s, %s, %s, 1}, %s, %s, %s, emu_at)",
                              k, forms[f].input, forms[f].sum, forms[f].sum, registers(a),
                              registers(b), registers(c)));
    }
    return NULL;
}

static const char *ldmatrix(const Instruction *in)
{
    unsigned matrices = has(in, ".x4") ? 4 : has(in, ".x2") ? 2 : 1;
    if (!has(in, ".m8n8") || !has(in, ".b16") || in->operands->count != matrices)
        return NULL;
    return assign(in->operands, text_of("emu_ldmatrix(%u, %d, %s, emu_at)", matrices,
                                        has(in, ".trans"), value(in, 1)));
}

// ---- Memory ----

static const char *cp_async(const Instruction *in)
{
    unsigned count = in->count - has(in, "::cache_hint");
    if (count != 3 && count != 4)
        return NULL;
    const char *bytes = value(in, 2), *read = value(in, count - 1);
    if (count == 4 && in->operands[3].is_predicate)
        read = text_of("%s ? 0 : %s", read, bytes);
    const char *or_fewer = has(in, ".ca") ? text_of(" || %s == 8 || %s == 4", bytes, bytes) : "";
    return text_of(
        "static_assert(%s == 16%s, \"cp.async copies 16 bytes, or with .ca also 4 or 8\"); "
        "emu_cp_async(%s, %s, %s, %s, emu_at);",
        bytes, or_fewer, pointer(in, 0, true), pointer(in, 1, false), bytes, read);
}

static const char *cvta(const Instruction *in)
{
    if (!has(in, ".shared") && !has(in, ".global"))
        return NULL;
    return text_of("%s = %s(uintptr_t)%s;", value(in, 0), has(in, ".to.shared") ? "(uint32_t)" : "",
                   pointer(in, 1, has(in, "cvta.shared")));
}

// ld.relaxed and st.relaxed, which are atomic for each element.
static const char *relaxed(const Instruction *in)
{
    bool load = has(in, "ld");
    const char *type = strrchr(in->opcode, '.') + 2;
    unsigned bytes = !strcmp(type, "64") ? 8 : !strcmp(type, "32") ? 4 : 0;
    if (!bytes)
        return NULL;
    const Operand *data = &in->operands[!load];
    const char *code = "", *address = pointer(in, load, has(in, ".shared"));
    for (unsigned i = 0; i < data->count; i++)
        code = text_of(load ? "%s%s = emu_load_relaxed((char *)%s + %u, %u, emu_at);"
                            : "%semu_store_relaxed(%s, (char *)%s + %u, %u, emu_at);",
                       code, data->values[i], address, i * bytes, bytes);
    return code;
}

// ---- All the instructions ----

static const char *setp(const Instruction *in)
{
    if (!has(in, ".b32") && !has(in, ".u32") && !has(in, ".s32"))
        return NULL;
    return text_of("%s = (uint32_t)%s %s (uint32_t)%s;", value(in, 0), value(in, 1),
                   has(in, ".eq") ? "==" : "!=", value(in, 2));
}

static const struct {
    const char *start;
    int operands; // -1 if that varies
    const char *(*translate)(const Instruction *);
    const char *format; // in place of a function; each %s is the next operand
} KNOWN[] = {
    {"mma.sync.", 4, .translate = mma},
    {"ldmatrix.", 2, .translate = ldmatrix},
    {"cp.async.ca.", -1, .translate = cp_async},
    {"cp.async.cg.", -1, .translate = cp_async},
    {"cp.async.commit_group", 0, .format = "emu_async_commit();"},
    {"cp.async.wait_group", 1, .format = "emu_async_wait((unsigned)%s);"},
    {"cp.async.wait_all", 0, .format = "emu_async_commit(); emu_async_wait(0);"},
    {"cvta.", 2, .translate = cvta},
    {"ld.relaxed.", 2, .translate = relaxed},
    {"st.relaxed.", 2, .translate = relaxed},
    {"cvt.rna.tf32.f32", 2, .format = "%s = emu_round_to_tf32((uint32_t)%s);"},
    {"cvt.u32.u64", 2, .format = "%s = (uint32_t)%s;"},
    {"cvt.u64.u32", 2, .format = "%s = (uint32_t)%s;"},
    {"setp.eq.", 3, .translate = setp},
    {"setp.ne.", 3, .translate = setp},
};

const char *translate_instruction(const Instruction *in)
{
    const char *code = NULL;
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++)
        if (!strncmp(in->opcode, KNOWN[i].start, strlen(KNOWN[i].start)) &&
            (KNOWN[i].operands < 0 || KNOWN[i].operands == (int)in->count))
            code = KNOWN[i].format ? text_of(KNOWN[i].format, value(in, 0), value(in, 1))
                                   : KNOWN[i].translate(in);
    if (code &&
        (has(in, "cp.async") || has(in, ".m16n8k16") || has(in, ".bf16") || has(in, ".tf32")))
        return text_of("::emu::need_ampere(\"%s\", emu_at); %s", in->opcode, code);
    return code;
}
