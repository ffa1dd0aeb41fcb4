// Between memory and fragments: ldmatrix, and wmma's loads and stores.
#include "parts.h"

enum { ROW_BYTES = 16, FRAGMENT_ALIGNMENT = 32, MOST_TILES = 8 };

// One lane's part in a load or a store. Tiles of 16-bit numbers are loaded as ldmatrix does it:
// lane 8t + r reads row r of tile t, and then the lanes deal the elements out.
typedef struct {
    const char *matrix; // NULL for ldmatrix
    unsigned pitch;
    Site site;

    unsigned tiles;
    bool transpose;
    uint16_t rows[MOST_TILES / 4][8];
    uint32_t *registers;
} Transfer;

static void deal(void *const lanes[])
{
    Transfer *const *all = (Transfer *const *)lanes;
    for (unsigned lane = 1; lane < LANES; lane++)
        if (all[lane]->matrix != all[0]->matrix || all[lane]->pitch != all[0]->pitch)
            emu_find(CHECK_MASKS, all[0]->site,
                     "The warp shares one fragment: work its place out from the warp's number.",
                     "%s and lane %u of its warp give wmma different %s", emu_running_name(), lane,
                     all[lane]->pitch != all[0]->pitch ? "leading dimensions" : "addresses");

    for (unsigned tile = 0; tile < all[0]->tiles; tile++) {
        Transfer *const *rows = all + tile % 4 * 8;
        for (unsigned lane = 0; lane < LANES; lane++) {
            unsigned line = lane / 4, along = lane % 4 * 2, set = tile / 4;
            const uint16_t *low =
                all[0]->transpose ? &rows[along]->rows[set][line] : &rows[line]->rows[set][along];
            const uint16_t *high = all[0]->transpose ? &rows[along + 1]->rows[set][line] : low + 1;
            all[lane]->registers[tile] = (uint32_t)*high << 16 | *low;
        }
    }
}

static void read_row(Transfer *transfer, unsigned tile, const char *row)
{
    emu_touch(row, ROW_BYTES, READ, transfer->site);
    memcpy(transfer->rows[tile / 4], row, ROW_BYTES);
}

static unsigned own_lane(Site site)
{
    return (emu_thread ? emu_thread : emu_called_on_host(site))->lane % LANES;
}

EmuRegisters emu_ldmatrix(unsigned matrices, bool transpose, uint64_t address, uint32_t site)
{
    EmuRegisters result = {{0}};
    Transfer transfer = {
        .site = site, .tiles = matrices, .transpose = transpose, .registers = result.r};
    if (own_lane(site) / 8 < matrices) {
        const char *row = emu_shared_pointer(address, site);
        emu_check_alignment(row, ROW_BYTES, "the row of ldmatrix", site);
        read_row(&transfer, 0, row);
    }
    emu_warp_collective("ldmatrix", deal, &transfer, site);
    return result;
}

// ---- wmma ----

static Transfer begin(EmuFragment fragment, const void *matrix, unsigned pitch, bool column_major,
                      Site site)
{
    unsigned size = bytes_of(fragment.format);
    emu_check_alignment(matrix, FRAGMENT_ALIGNMENT, "the fragment", site);
    if (pitch * size % ROW_BYTES)
        emu_fail(
            CHECK_BOUNDS, cudaErrorMisalignedAddress, site,
            "Pad the rows to a multiple of 16 bytes.",
            "for %s, the fragment is misaligned: its leading dimension, %u, is no multiple of %u",
            emu_running_name(), pitch, ROW_BYTES / size);
    return (Transfer){matrix, pitch, site,
                      .transpose = column_major != (fragment.operand == EMU_MATRIX_B)};
}

static size_t offset_of(const Transfer *transfer, EmuFragment fragment, Place at)
{
    size_t pitch = transfer->pitch;
    return bytes_of(fragment.format) *
           (transfer->transpose ? at.along * pitch + at.line : at.line * pitch + at.along);
}

// The lane moves its own elements, a run at a time where they lie side by side.
static void move_runs(const Transfer *transfer, EmuFragment fragment, char *part, AccessKind kind)
{
    unsigned run = run_of(fragment), width = transfer->transpose ? 1 : run;
    size_t bytes = width * bytes_of(fragment.format);
    for (unsigned i = 0; i < run * runs_in_lane(fragment); i += width, part += bytes) {
        Place at = place_of_run(fragment, tile_corner(fragment, i / run), own_lane(transfer->site));
        at.along += i % run;
        char *memory = (char *)transfer->matrix + offset_of(transfer, fragment, at);
        emu_touch(memory, bytes, kind, transfer->site);
        memcpy(kind == READ ? part : memory, kind == READ ? memory : part, bytes);
    }
}

void emu_load_fragment(EmuFragment fragment, void *part, const void *matrix, unsigned pitch,
                       bool column_major, uint32_t site)
{
    unsigned lane = own_lane(site);
    Transfer transfer = begin(fragment, matrix, pitch, column_major, site);
    if (bytes_of(fragment.format) == 2) {
        transfer.tiles = runs_in_lane(fragment);
        transfer.registers = part;
    } else {
        move_runs(&transfer, fragment, part, READ);
    }
    for (unsigned tile = lane / 8; tile < transfer.tiles; tile += 4) {
        Place at = tile_corner(fragment, tile);
        *(transfer.transpose ? &at.along : &at.line) += lane % 8;
        read_row(&transfer, tile, transfer.matrix + offset_of(&transfer, fragment, at));
    }
    emu_warp_collective("load_matrix_sync", deal, &transfer, site);
}

void emu_store_fragment(EmuFragment fragment, const void *part, void *matrix, unsigned pitch,
                        bool column_major, uint32_t site)
{
    Transfer transfer = begin(fragment, matrix, pitch, column_major, site);
    emu_warp_collective("store_matrix_sync", deal, &transfer, site);
    move_runs(&transfer, fragment, (char *)part, WRITE);
}
