// An asm statement in device code becomes a block that copies each operand into a variable, such as
// emu_r3 for %3, does the instructions, and copies the outputs back.
#include "rewrite.h"
#include <ctype.h>

#define BLANKS " \t\n"

typedef struct {
    size_t first;           // the asm token
    const char *at;         // in the text of its instructions
    const char *predicates; // the names that .reg has declared, between spaces
    const char *registers;  // likewise, predicates included
    unsigned operand_count;
    FILE *out;
} Assembly;

// ---- The instructions' text ----

// Joins the string literals from token i on, and moves i past them.
static const char *read_text(size_t *i)
{
    const char *text = "";
    for (; tokens[*i].length && tokens[*i].text[tokens[*i].length - 1] == '"'; ++*i) {
        const Token *token = &tokens[*i];
        int margin = token->text[0] == 'R' ? (int)strcspn(token->text, "(") : 1;
        int start = margin + (token->text[0] == 'R');
        text = text_of("%s%.*s", text, (int)token->length - start - margin, token->text + start);
    }
    char *plain = text_of("%s", text);
    for (char *at = plain; (at = strchr(at, '\\')) && at[1]; at += 2)
        at[0] = ' ', at[1] = at[1] == 'n' ? '\n' : ' ';
    for (char *at = plain; (at = strstr(at, "//"));)
        memset(at, ' ', strcspn(at, "\n"));
    return plain;
}

static bool take(Assembly *ptx, char punctuation)
{
    ptx->at += strspn(ptx->at, BLANKS);
    return *ptx->at == punctuation && ++ptx->at;
}

static const char *take_word(Assembly *ptx)
{
    ptx->at += strspn(ptx->at, BLANKS);
    int length = (int)strcspn(ptx->at, BLANKS ",;{}[]+");
    ptx->at += length;
    return text_of("%.*s", length, ptx->at - length);
}

static bool is_among(const char *name, const char *names)
{
    return strstr(names, text_of(" %s ", name));
}

static const char *variable_for(const char *name)
{
    return text_of("emu_r%s", name + (*name == '%'));
}

// A register or a number, or NULL.
static const char *take_value(Assembly *ptx, Operand *operand)
{
    const char *word = take_word(ptx);
    operand->is_predicate = is_among(word, ptx->predicates);
    if (is_among(word, ptx->registers) ||
        (*word == '%' && isdigit(word[1]) && strtoul(word + 1, NULL, 10) < ptx->operand_count))
        return variable_for(word);
    if (!isdigit(word[*word == '-']))
        return NULL;
    if (tolower(word[1]) == 'f')
        return text_of("0x%sull", word + 2);
    return text_of(strchr(word, '.') ? "::emu::bit_cast<uint32_t>((float)%s)" : "(uint64_t)%s",
                   word);
}

static bool take_operand(Assembly *ptx, Operand *operand)
{
    bool address = take(ptx, '['), vector = take(ptx, '{');
    do {
        if (operand->count == LONGEST_VECTOR ||
            !(operand->values[operand->count++] = take_value(ptx, operand)))
            return false;
    } while (vector && take(ptx, ','));
    if (address && take(ptx, '+')) {
        const char *offset = take_value(ptx, operand);
        if (!offset)
            return false;
        operand->values[0] = text_of("%s + %s", operand->values[0], offset);
    }
    return (!vector || take(ptx, '}')) && (!address || take(ptx, ']'));
}

static void declare_registers(Assembly *ptx, const char *type)
{
    do {
        const char *name = take_word(ptx);
        if (strchr(name, '<'))
            refuse(ptx->first, "inline PTX: .reg with a range of names");
        if (!is_among(name, ptx->registers))
            fprintf(ptx->out, "[[maybe_unused]] uint64_t %s = 0; ", variable_for(name));
        ptx->registers = text_of("%s%s ", ptx->registers, name);
        if (!strcmp(type, ".pred"))
            ptx->predicates = text_of("%s%s ", ptx->predicates, name);
    } while (take(ptx, ','));
}

static void translate_statement(Assembly *ptx)
{
    const char *condition = "true";
    if (take(ptx, '@')) {
        const char *negation = take(ptx, '!') ? "!" : "", *name = take_word(ptx);
        if (!is_among(name, ptx->predicates))
            refuse(ptx->first, "inline PTX: a predicate of another statement");
        condition = text_of("%s%s", negation, variable_for(name));
    }
    Instruction instruction = {.opcode = take_word(ptx)};
    if (!strncmp(instruction.opcode, ".reg", 4)) {
        declare_registers(ptx, instruction.opcode[4] ? instruction.opcode + 4 : take_word(ptx));
        return;
    }
    bool understood = true;
    while (understood && !take(ptx, ';') && *ptx->at)
        understood = instruction.count < MOST_OPERANDS && (!instruction.count || take(ptx, ',')) &&
                     take_operand(ptx, &instruction.operands[instruction.count++]);
    const char *code = understood ? translate_instruction(&instruction) : NULL;
    if (!code)
        refuse(ptx->first, text_of("inline PTX: %s", instruction.opcode));
    fprintf(ptx->out, "if (%s) { %s } ", condition, code);
}

// ---- The C++ operands ----

// Copies in the operand whose constraint is token i. Returns the code that copies it back.
static const char *bind_operand(Assembly *ptx, size_t i)
{
    const char *constraint = spelling(i, i), *expression = spelling(i + 1, partner(i + 1));
    unsigned number = ptx->operand_count++;
    const char *real = strchr(constraint, 'f')   ? "float"
                       : strchr(constraint, 'd') ? "double"
                                                 : NULL;
    const char *bits = strpbrk(constraint, "fr") ? "uint32_t" : "uint64_t";
    bool output = strpbrk(constraint, "=+");
    if (output) {
        fprintf(ptx->out, "auto &emu_output%u = %s; ", number, expression);
        expression = text_of("emu_output%u", number);
    }
    fprintf(ptx->out,
            "[[maybe_unused]] %suint64_t emu_r%u = ", strchr(constraint, 'n') ? "constexpr " : "",
            number);
    if (strchr(constraint, '='))
        fputs("0; ", ptx->out);
    else if (real)
        fprintf(ptx->out, "::emu::bit_cast<%s, %s>(%s); ", bits, real, expression);
    else
        fprintf(ptx->out, "(%s)%s; ", bits, expression);
    if (!output)
        return "";
    return real ? text_of("%s = ::emu::bit_cast<%s>((%s)emu_r%u); ", expression, real, bits, number)
                : text_of("%s = (__typeof__(%s))emu_r%u; ", expression, expression, number);
}

void rewrite_assembly(size_t i)
{
    size_t open = find_word(i, i + 3, "("), close = partner(open), next = open + 1;
    Assembly ptx = {.first = i, .at = read_text(&next), .predicates = " ", .registers = " "};
    if (!open || !*ptx.at)
        return; // an empty one is a barrier to the compiler, and to this one too

    // The findings of a function that does little but hold some PTX are blamed on its caller.
    bool in_wrapper = !function.is_kernel && count_of(function.body, function.end, ";") <= 5;
    char *code = NULL;
    size_t length = 0;
    ptx.out = or_die(open_memstream(&code, &length));
    fprintf(ptx.out, "[[maybe_unused]] uint32_t emu_at = %s(); ",
            in_wrapper ? "emu_caller" : "emu_here");
    const char *copy_back = "";
    for (; next < close; next++) {
        if (tokens[next].text[0] == '"' && is(next + 1, "(")) {
            copy_back = text_of("%s%s", copy_back, bind_operand(&ptx, next));
            next = partner(next + 1);
        }
    }
    while (*ptx.at)
        if (!take(&ptx, '{') && !take(&ptx, '}') && !take(&ptx, ';') && *ptx.at)
            translate_statement(&ptx);
    fclose(ptx.out);
    erase(i, close);
    replace(i, "do { %s%s} while (false)", code, copy_back);
}
