// Memory grows with what a file holds, never with what it declares. The sorting is by counting, so
// the time is linear too, whatever the order of the entries and the length of the rows.

#include "host/memory.h"
#include "reader.h"

// An empty row costs memory but takes up no room in a file, so this many are allowed and no more.
enum { SPARE_ROWS = 1000000 };

static bool refuse_memory(MatrixFile *file)
{
    return refuse_at(&file->lines, file->size_line,
                     "too large: %zu entries do not fit in the memory that is free",
                     file->declared);
}

// ---- Collecting the entries ----

// Linux grants more memory than it has, and kills the program that uses it. Better to say so now.
static bool may_fit_in_memory(const MatrixFile *file)
{
    enum { WORTH_ASKING = 1 << 20 };
    size_t copies = file->symmetry == GENERAL ? 2 : 4; // see sort_entries
    size_t bytes = file->declared * (sizeof(Entry) + copies * (sizeof(int) + sizeof(double)));
    if (file->layout == ARRAY) // which may be nearly all zeros
        return true;
    return bytes < WORTH_ASKING || (double)bytes <= host_memory_available();
}

static bool append(MatrixFile *file, Entry entry)
{
    if (file->count == file->capacity) {
        size_t capacity = file->capacity + file->capacity / 2 + 256;
        Entry *entries = realloc(file->entries, capacity * sizeof(Entry));
        if (!entries)
            return false;
        file->entries = entries;
        file->capacity = capacity;
    }
    file->entries[file->count++] = entry;
    return true;
}

static bool collect_entries(MatrixFile *file)
{
    size_t longer_side = file->rows > file->cols ? file->rows : file->cols;
    if (longer_side > 2 * file->declared + SPARE_ROWS)
        return refuse_line(&file->lines,
                           "too large: with %zu entries, nearly all of a %zu x %zu matrix's rows "
                           "or columns are empty",
                           file->declared, file->rows, file->cols);
    if (!may_fit_in_memory(file))
        return refuse_memory(file);

    for (Entry entry; parse_entry(file, &entry);)
        if (entry.value != 0 && !append(file, entry))
            return refuse_memory(file);
    return !file->lines.failed;
}

// ---- From entries to rows ----

static bool has_mirror(const MatrixFile *file, const Entry *entry)
{
    return file->symmetry != GENERAL && entry->row != entry->col;
}

// Each row is filled from its end, and its start is left where it belongs.
static void prepend(Csr *a, int row, int col, double value)
{
    int place = --a->row_start[row];
    a->column[place] = col;
    a->value[place] = value;
}

// Deals the entries out to their columns, then transposes that, which leaves every row in order
// and repeated entries side by side, as the file ordered them.
static bool sort_entries(MatrixFile *file, Csr *a)
{
    size_t total = file->count;
    for (size_t i = 0; i < file->count; i++)
        total += has_mirror(file, &file->entries[i]);
    if (total > MAX_ENTRIES)
        return refuse_at(&file->lines, file->size_line,
                         "too large: both triangles come to %zu entries, and the limit is %d",
                         total, MAX_ENTRIES);

    Csr columns;
    if (!csr_allocate(&columns, file->cols, file->rows, total))
        return refuse_memory(file);
    for (size_t i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        columns.row_start[entry->col]++;
        if (has_mirror(file, entry))
            columns.row_start[entry->row]++;
    }
    for (size_t col = 0; col < file->cols; col++)
        columns.row_start[col + 1] += columns.row_start[col];

    double mirror_sign = file->symmetry == SKEW_SYMMETRIC ? -1 : 1;
    for (size_t i = file->count; i-- > 0;) {
        const Entry *entry = &file->entries[i];
        prepend(&columns, entry->col, entry->row, entry->value);
        if (has_mirror(file, entry))
            prepend(&columns, entry->row, entry->col, mirror_sign * entry->value);
    }
    bool sorted = csr_transpose(&columns, a);
    csr_free(&columns);
    return sorted || refuse_memory(file);
}

const Entry *find_entry(const MatrixFile *file, size_t row, size_t col)
{
    const Entry *entry = &file->entries[file->count - 1];
    for (; entry > file->entries; entry--) {
        size_t i = (size_t)entry->row, j = (size_t)entry->col;
        if ((i == row && j == col) || (i == col && j == row && has_mirror(file, entry)))
            break;
    }
    return entry;
}

// Adds up repeated entries in place, and drops those that cancel.
static bool add_repeats(MatrixFile *file, Csr *a)
{
    int kept = 0, j = 0;
    for (size_t row = 0; row < a->rows; row++) {
        for (int end = a->row_start[row + 1]; j < end;) {
            int col = a->column[j];
            double sum = 0;
            for (; j < end && a->column[j] == col; j++)
                sum += a->value[j];
            if (!isfinite(sum))
                return refuse_infinite_sum(file, find_entry(file, row, (size_t)col));
            a->column[kept] = col;
            a->value[kept] = sum;
            kept += sum != 0;
        }
        a->row_start[row + 1] = kept;
    }
    a->nonzeros = (size_t)kept;
    return true;
}

bool read_rows(MatrixFile *file, Csr *a)
{
    if (!collect_entries(file) || !sort_entries(file, a))
        return false;
    if (add_repeats(file, a))
        return true;
    csr_free(a);
    return false;
}
