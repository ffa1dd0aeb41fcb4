// The picture of which thread touches which element of an array.
#include "parts.h"
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 100, LABEL_WIDTH = 10, MOST_SHOWN = 16, MOST_CELLS = 1 << 24 };

typedef struct {
    uint32_t thread; // the first
    bool touched, by_others, in_request;
} Touch;

typedef struct Picture {
    const Profile *profile;
    Buffer *buffer; // only during the kernel's first launch
    Touch *cells;   // likewise
    size_t element_size, count;
    uint64_t accesses;
    bool read, written;
    char *text;

    // The first request: its place, its warp's first thread, and the lanes that have made it.
    Site site;
    uint32_t warp;
    Lanes lanes;
    struct Picture *next;
} Picture;

static Picture *pictures;

// NULL for an array that is too large.
static Picture *picture_of(const Profile *profile, Buffer *buffer, size_t access_bytes)
{
    Picture **link = &pictures;
    while (*link && (*link)->buffer != buffer)
        link = &(*link)->next;
    size_t size = buffer->element_size ? buffer->element_size : access_bytes;
    size_t count = (buffer->size + size - 1) / size;
    if (!*link && count > 0 && count <= MOST_CELLS) {
        *link = emu_zeroed(1, sizeof **link);
        **link = (Picture){profile, buffer, emu_zeroed(count, sizeof(Touch)), size, .count = count};
    }
    return *link;
}

// The cells that an access covers, up to `*end`. With the checks off it may lie outside the array.
static Touch *cells_at(const Picture *picture, const char *address, size_t bytes, Touch **end)
{
    size_t offset = (size_t)(address - picture->buffer->start), size = picture->element_size;
    bool inside = emu_holds(picture->buffer, address, bytes);
    *end = picture->cells + (inside ? (offset + bytes + size - 1) / size : 0);
    return picture->cells + (inside ? offset / size : 0);
}

static bool joins_first_request(Picture *picture, Site site)
{
    uint32_t warp = emu_thread->id - emu_thread->lane;
    if (picture->accesses == 0)
        picture->site = site, picture->warp = warp;
    if (picture->site != site || picture->warp != warp ||
        picture->lanes & lane_bit(emu_thread->lane))
        return false;
    picture->lanes |= lane_bit(emu_thread->lane);
    return true;
}

static void paint(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site)
{
    const Profile *profile = emu_profile_of_running_launch();
    bool wanted = profile->launches == 0 && buffer->space < CONSTANT;
    Picture *picture = wanted ? picture_of(profile, buffer, bytes) : NULL;
    if (!picture)
        return;
    bool in_request = joins_first_request(picture, site);
    picture->read |= !is_store(kind);
    picture->written |= !is_read(kind);
    picture->accesses++;
    Touch *end, *cell = cells_at(picture, address, bytes, &end);
    for (; cell < end; cell++) {
        cell->by_others |= cell->touched && cell->thread != emu_thread->id;
        if (!cell->touched || (in_request && !cell->in_request))
            cell->thread = emu_thread->id;
        cell->touched = true;
        cell->in_request |= in_request;
    }
}

// ---- Drawing ----

// The rows or the columns that are shown.
typedef struct {
    size_t index[MOST_SHOWN], count;
} Axis;

static void show(Axis *axis, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++)
        if (axis->count == 0 || i > axis->index[axis->count - 1])
            axis->index[axis->count++] = i;
}

// Whether another block takes over here, or the threads start again, or the touching ends.
static bool is_seam(const Touch *before, const Touch *after)
{
    return before->touched != after->touched || after->thread < before->thread ||
           after->thread / emu_grid.block_size != before->thread / emu_grid.block_size;
}

// The first few, those round the first seam after them, and the last.
static Axis choose(const Touch *cells, size_t length, size_t stride, size_t room)
{
    Axis axis = {.count = 0};
    size_t seam = room - 3;
    while (seam < length && !is_seam(&cells[(seam - 1) * stride], &cells[seam * stride]))
        seam++;
    if (length > room && seam < length - 1) {
        show(&axis, 0, room - 3);
        show(&axis, seam - 1, seam + 1);
    } else {
        show(&axis, 0, length < room ? length : room - 1);
    }
    show(&axis, length - 1, length);
    return axis;
}

static bool follows_gap(const Axis *axis, size_t i)
{
    return i > 0 && axis->index[i] > axis->index[i - 1] + 1;
}

static const char *cell_text(const Touch *cell)
{
    const char *owner = emu_text("%u:%u%s", cell->thread / emu_grid.block_size,
                                 cell->thread % emu_grid.block_size, cell->by_others ? "+" : "");
    return !cell->touched ? ". " : emu_text(cell->in_request ? "[%s]" : "%s ", owner);
}

// With no cells it draws the heading.
static void draw_row(FILE *out, const char *label, const Axis *columns, int width, const Touch *row)
{
    fprintf(out, "  %-*s", LABEL_WIDTH - 2, label);
    for (size_t i = 0; i < columns->count; i++) {
        size_t column = columns->index[i];
        const char *text = row ? cell_text(&row[column]) : emu_text("%zu ", column);
        bool trailing_blank = i == columns->count - 1 && text[0] != '[';
        fprintf(out, "%s%*.*s", follows_gap(columns, i) ? " …" : "", width - trailing_blank,
                (int)strlen(text) - trailing_blank, text);
    }
    fputc('\n', out);
}

static int cell_width(const Picture *picture)
{
    int index = snprintf(NULL, 0, "%zu", picture->count - 1);
    int owner = snprintf(NULL, 0, "%llu:%u+", (unsigned long long)emu_grid.block_count - 1,
                         emu_grid.block_size - 1);
    return 2 + MAX(index, owner);
}

static void draw(Picture *picture)
{
    size_t length = 0;
    FILE *out = open_memstream(&picture->text, &length);
    if (!out)
        emu_out_of_memory();
    Buffer *buffer = picture->buffer;
    fprintf(out, "%s: %s, %s\n", emu_buffer_name(buffer),
            emu_buffer_extent(buffer, picture->element_size),
            !picture->written ? "read"
            : picture->read   ? "read and written"
                              : "written");

    size_t cols = buffer->row_length ? buffer->row_length : picture->count;
    int width = cell_width(picture), room = (WIDTH - LABEL_WIDTH - 4) / width;
    Axis columns = choose(picture->cells, cols, 1, (size_t)MIN(room, MOST_SHOWN));
    Axis rows = choose(picture->cells, picture->count / cols, cols, 6);
    draw_row(out, buffer->row_length ? "column" : "element", &columns, width, NULL);
    for (size_t i = 0; i < rows.count; i++) {
        if (follows_gap(&rows, i))
            fputs("  …\n", out);
        draw_row(out, buffer->row_length ? emu_text("row %zu", rows.index[i]) : "", &columns, width,
                 picture->cells + rows.index[i] * cols);
    }
    fclose(out);
    free(picture->cells);
    picture->cells = NULL;
    picture->buffer = NULL;
}

static void draw_all(void)
{
    for (Picture *picture = pictures; picture; picture = picture->next)
        if (picture->buffer)
            draw(picture);
}

Listener emu_painter = {.access = paint, .launch_ends = draw_all};

// In the order in which the kernel came to them.
void emu_print_pictures(FILE *out, const Profile *profile, unsigned most)
{
    for (const Picture *picture = pictures; picture; picture = picture->next) {
        unsigned busier = 0;
        bool earlier = true;
        for (const Picture *other = pictures; other; other = other->next) {
            earlier &= other != picture;
            busier += other->profile == profile && other->accesses + earlier > picture->accesses;
        }
        if (picture->profile == profile && busier < most)
            fprintf(out, "\n%s", picture->text);
    }
}

void emu_forget_pictures(void)
{
    for (Picture *each; (each = pictures); free(each)) {
        pictures = each->next;
        free(each->text);
    }
}
