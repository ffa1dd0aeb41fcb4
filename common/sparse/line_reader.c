#include "reader.h"
#include <errno.h>
#include <stdarg.h>

// ---- Errors ----

bool refuse_at(LineReader *reader, size_t line, const char *format, ...)
{
    if (reader->failed)
        return false;
    reader->failed = true;

    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    for (char *c = cause; *c; c++) // it may quote the file, which may hold anything
        if (*c < ' ' || *c > '~')
            *c = '?';
    snprintf(reader->error->text, sizeof reader->error->text, "%.1024s:%zu: %s", reader->name,
             line ? line : 1, cause);
    return false;
}

// ---- Bytes ----

// Tops the buffer up, keeping what has not been read yet.
static void refill(LineReader *reader)
{
    size_t kept = reader->end - reader->next;
    memmove(reader->buffer, reader->buffer + reader->next, kept);
    reader->next = 0;
    reader->end = kept;
    if (reader->failed || feof(reader->stream))
        return;
    reader->end += fread(reader->buffer + kept, 1, sizeof reader->buffer - kept, reader->stream);
    if (ferror(reader->stream))
        refuse_line(reader, "cannot read it: %s", strerror(errno));
}

static inline int peek(LineReader *reader)
{
    if (reader->next == reader->end)
        refill(reader);
    return reader->next < reader->end ? reader->buffer[reader->next] : EOF;
}

static bool comes_next(LineReader *reader, const char *text)
{
    size_t length = strlen(text);
    if (reader->end - reader->next < length)
        refill(reader);
    return reader->end - reader->next >= length &&
           strncasecmp((const char *)reader->buffer + reader->next, text, length) == 0;
}

static bool take(LineReader *reader, const char *text)
{
    bool found = comes_next(reader, text);
    if (found)
        reader->next += strlen(text);
    return found;
}

// ---- Words and lines ----

static bool ends_line(int c)
{
    return c == '\n' || c == '\r' || c == EOF;
}

// What a spreadsheet leaves in place of a value is no comment, though it starts like one.
static bool starts_comment(LineReader *reader, int c)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"};
    if (c != '#')
        return c == '%';
    for (size_t i = 0; i < sizeof errors / sizeof errors[0]; i++)
        if (comes_next(reader, errors[i]))
            return false;
    return true;
}

// Besides the usual ones: the Ctrl-Z that ends a DOS file, a byte-order mark, and the no-break
// space that comes with text copied from a web page.
static inline bool take_blank(LineReader *reader, int c)
{
    if (c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1a') {
        reader->next++;
        return true;
    }
    return c > '~' && (take(reader, "\xef\xbb\xbf") || take(reader, "\xc2\xa0"));
}

static void skip_blanks(LineReader *reader)
{
    while (take_blank(reader, peek(reader)))
        continue;
}

// Splits the line into words, up to its end or a comment. No comment starts inside a word: 1.#INF
// is how Windows prints infinity, and must not pass for 1.
static bool split_words(LineReader *reader)
{
    size_t used = 0;
    bool in_word = false;
    for (int c; !ends_line(c = peek(reader)) && (in_word || !starts_comment(reader, c));) {
        if (take_blank(reader, c)) {
            if (in_word)
                reader->text[used++] = '\0';
            in_word = false;
            continue;
        }
        if (c == '\0')
            return refuse_line(reader, "a zero byte: the file is damaged, or is not text");
        if (reader->in_pieces && used > MAX_LINE_TEXT / 2 &&
            (!in_word || strchr(",;", reader->text[used - 1]))) {
            reader->cut = in_word ? CUT_AT_MARK : CUT_AT_BLANK;
            break;
        }
        if (used + 1 >= MAX_LINE_TEXT)
            return refuse_line(reader, "the line is too long: write one entry a line");
        if (!in_word && reader->words++ < MAX_WORDS)
            reader->word[reader->words - 1] = reader->text + used;
        in_word = true;
        reader->text[used++] = (char)c;
        reader->next++;
    }
    reader->text[used] = '\0';
    return true;
}

// A line ends in LF, CRLF or CR.
static void finish_line(LineReader *reader)
{
    int c;
    while (!ends_line(c = peek(reader)))
        reader->next++;
    if (c != EOF)
        reader->next++;
    if (c == '\r' && peek(reader) == '\n')
        reader->next++;
}

// Moves past the % marks that open a line, if it has any, and looks at what follows them.
static bool is_comment_without(LineReader *reader, const char *keyword)
{
    skip_blanks(reader);
    if (peek(reader) != '%')
        return false;
    while (peek(reader) == '%')
        reader->next++;
    return !comes_next(reader, keyword);
}

bool next_line_or_keyword(LineReader *reader, const char *keyword)
{
    reader->words = 0;
    while (reader->words == 0 && peek(reader) != EOF) {
        reader->line += reader->cut == NOT_CUT;
        reader->cut = NOT_CUT;
        if (!(keyword && is_comment_without(reader, keyword)) && !split_words(reader))
            return false;
        if (reader->cut == NOT_CUT)
            finish_line(reader);
    }
    return reader->words > 0 && !reader->failed;
}

bool next_line(LineReader *reader)
{
    return next_line_or_keyword(reader, NULL);
}

bool open_lines(LineReader *reader, Source source, Message *error)
{
    if (!source.stream && strcmp(source.name, "-") == 0)
        source = (Source){"standard input", stdin};
    *reader = (LineReader){.stream = source.stream, .name = source.name, .error = error};
    error->text[0] = '\0';
    if (!reader->stream)
        reader->stream = reader->opened = fopen(source.name, "rb");
    if (!reader->stream) {
        snprintf(error->text, sizeof error->text, "%.1024s: cannot open it: %s", source.name,
                 strerror(errno));
        return false;
    }

    refill(reader);
    const char *kind = foreign_file_kind(reader->buffer, reader->end);
    return kind ? refuse_line(reader, "this is %s", kind) : !reader->failed;
}
