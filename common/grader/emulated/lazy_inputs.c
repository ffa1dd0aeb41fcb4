#include "emulated.h"
#include <sys/mman.h>

enum { PIECE = 256, PAGE = 16 * PIECE };

// For each page of each operand, a bit for each piece that has been touched.
static uint16_t *pages[MAX_OPERANDS];
static size_t page_count;

bool output_is_junk;

void lazy_inputs_begin(void)
{
    page_count = 0;
    for (size_t i = 0; i < instance.count; i++) {
        const Buffer *buffer = emu_buffer_at(instance.operands[i].device);
        madvise(buffer->base, buffer->bytes, MADV_NOHUGEPAGE);
        free(pages[i]);
        pages[i] = emu_zeroed(buffer->size / PAGE + 1, sizeof **pages);
    }
}

const Operand *operand_in(const Buffer *buffer)
{
    for (size_t i = 0; buffer && i < instance.count; i++)
        if (instance.operands[i].device == buffer->start)
            return &instance.operands[i];
    return NULL;
}

static void fill_piece(const Operand *operand, size_t piece)
{
    size_t entries = PIECE / element_size(operand->element);
    for (size_t i = piece * entries; i < (piece + 1) * entries && i < entry_count(operand); i++)
        store_element(operand->device, operand->element, i,
                      operand->role == OUTPUT ? NAN : input_entry(operand, i));
}

void touch(const Operand *operand, const char *address, size_t bytes)
{
    size_t first = (size_t)(address - (const char *)operand->device);
    for (size_t piece = first / PIECE;
         piece * PIECE < first + bytes && piece * PIECE < byte_count(operand); piece++) {
        uint16_t *page = &pages[operand - instance.operands][piece / (PAGE / PIECE)];
        uint16_t bit = (uint16_t)(1 << piece % (PAGE / PIECE));
        if (*page & bit)
            continue;
        page_count += *page == 0;
        *page |= bit;
        if (holds_input(operand) || (operand->role == OUTPUT && output_is_junk))
            fill_piece(operand, piece);
    }
}

size_t bytes_touched(void)
{
    return page_count * PAGE;
}
