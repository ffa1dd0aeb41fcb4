#include "rewrite.h"
#include <ctype.h>
#include <stdarg.h>

Token *tokens;
size_t token_count;

void *or_die(void *memory)
{
    if (!memory) {
        perror("rewriter");
        exit(1);
    }
    return memory;
}

__attribute__((noreturn)) static void refuse_at(const Token *place, const char *what)
{
    const char *file = place->file + 1;
    fprintf(stderr, "%.*s:%d: the emulator cannot run %s.\n  This needs nvcc and a GPU.\n",
            (int)strcspn(file, "\""), file, place->line, what);
    exit(3);
}

// ---- Reading ----

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

static char *skip_quoted(char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

// `at` is the opening quote of R"tag(...)tag".
static char *skip_raw_string(char *at)
{
    char closing[24];
    snprintf(closing, sizeof closing, ")%.*s\"", (int)strcspn(at + 1, "("), at + 1);
    char *end = strstr(at, closing);
    return end ? end + strlen(closing) : at + 1;
}

static char *skip_token(char *at)
{
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);
    if (!is_word_character(*at))
        return at + 1;
    bool number = isdigit((unsigned char)*at);
    while (is_word_character(*at) || (number && (*at == '.' || *at == '\'')))
        at++;
    return *at == '"' && at[-1] == 'R' ? skip_raw_string(at) : at;
}

// Follows a line marker, such as: # 12 "file.h" 1 3
static void read_directive(char *at, size_t length, Token *place)
{
    if (!strncmp(at, "#pragma unroll", 14)) {
        const char *count = at + 14 + strspn(at + 14, " (");
        place->unroll = isdigit((unsigned char)*count) ? (int)strtol(count, NULL, 10) : -1;
    }
    if (!strncmp(at, "#pragma unroll", 14) || !strncmp(at, "#pragma nv_", 11))
        memset(at, ' ', length);
    char *rest = at + 1;
    long line = strtol(at + 1, &rest, 10);
    if (rest == at + 1 || strncmp(rest, " \"", 2) != 0)
        return;
    char *flags = skip_quoted(rest + 1);
    const char *header = strncmp(flags, " 1", 2)
                             ? NULL
                             : toolkit_header(text_of("%.*s", (int)(flags - rest - 3), rest + 2));
    if (header)
        refuse_at(place, text_of("<%s>", header));
    place->line = (int)line - 1;
    place->file = rest + 1;
    bool another_file = !strncmp(flags, " 1", 2) || !strncmp(flags, " 2", 2);
    if (another_file)
        place->system = !strncmp(flags + 2, " 3", 2);
}

static void add(Token token, const char *start, const char *end)
{
    static size_t room;
    if (token_count == room) {
        room = 2 * room + 4096;
        tokens = or_die(realloc(tokens, room * sizeof *tokens));
    }
    token.text = start;
    token.length = (size_t)(end - start);
    tokens[token_count++] = token;
}

void tokens_read(char *source)
{
    Token place = {.file = "\"\"", .line = 1};
    add(place, source, source);
    char *at = source;
    while (*at) {
        char *end = at + 1;
        if (*at == '#') {
            end = at + strcspn(at, "\n");
            read_directive(at, (size_t)(end - at), &place);
        } else if (!isspace((unsigned char)*at)) {
            end = skip_token(at);
            add(place, at, end);
            place.unroll = 0;
        }
        for (; at < end; at++)
            place.line += *at == '\n';
    }
    add(place, at, at);
}

// ---- Looking ----

bool is(size_t i, const char *text)
{
    return i < token_count && tokens[i].length == strlen(text) &&
           !memcmp(tokens[i].text, text, tokens[i].length);
}

bool is_one_of(size_t i, const char *words)
{
    while (*words && i < token_count) {
        size_t length = strcspn(words, " ");
        if (length == tokens[i].length && !memcmp(tokens[i].text, words, length))
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool is_name(size_t i)
{
    return i < token_count && tokens[i].length && is_word_character(tokens[i].text[0]) &&
           !isdigit((unsigned char)tokens[i].text[0]);
}

size_t partner(size_t i)
{
    bool forward = is_one_of(i, "( [ {");
    for (int depth = 0; i > 0 && i < token_count - 1; forward ? i++ : i--) {
        depth += is_one_of(i, "( [ {") - is_one_of(i, ") ] }");
        if (depth == 0)
            break;
    }
    return i;
}

size_t find_word(size_t first, size_t last, const char *words)
{
    for (size_t i = first; i <= last; i++)
        if (is_one_of(i, words))
            return i;
    return 0;
}

int count_of(size_t first, size_t end, const char *text)
{
    int count = 0;
    for (size_t i = first; i < end; i++)
        count += is(i, text);
    return count;
}

size_t next_outside_brackets(size_t i, size_t end, const char *words)
{
    for (; i < end && !is_one_of(i, words); i++)
        if (is_one_of(i, "( [ {"))
            i = partner(i);
    return i < end ? i : end;
}

// ---- Changing and writing ----

static void write_token(FILE *out, const Token *token)
{
    if (token->replacement)
        fputs(token->replacement, out);
    else
        fwrite(token->text, 1, token->length, out);
}

const char *spelling(size_t first, size_t last)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = or_die(open_memstream(&text, &length));
    for (size_t i = first; i <= last && i < token_count; i++) {
        if (i > first && tokens[i].text != tokens[i - 1].text + tokens[i - 1].length)
            fputc(' ', out);
        write_token(out, &tokens[i]);
    }
    fclose(out);
    return text;
}

char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    text = or_die(vasprintf(&text, format, arguments) < 0 ? NULL : text);
    va_end(arguments);
    return text;
}

// Blanks keep the lines and columns in the compiler's messages right.
void erase(size_t first, size_t last)
{
    for (size_t i = first; i <= last; i++) {
        char *blanks = text_of("%.*s", (int)tokens[i].length, tokens[i].text);
        for (char *at = blanks; *at; at++)
            *at = *at == '\n' ? '\n' : ' ';
        tokens[i].replacement = blanks;
    }
}

void tokens_write(FILE *out)
{
    const char *copied = tokens[0].text;
    for (size_t i = 0; i < token_count; i++) {
        fwrite(copied, 1, (size_t)(tokens[i].text - copied), out);
        write_token(out, &tokens[i]);
        copied = tokens[i].text + tokens[i].length;
    }
}

void refuse(size_t i, const char *what)
{
    refuse_at(&tokens[i], what);
}
