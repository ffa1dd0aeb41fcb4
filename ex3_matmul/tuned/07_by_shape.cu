// split-k has one size of tile. A small or narrow C leaves most of such a tile outside, or has too
// few of them, and cutting k instead costs a second launch. Here the same kernel is built for
// six sizes, and each product gets the one that should end first.

#include "../rungs.h"
#include "tile_product.cuh"

using WideTiles = Tiles<64, 128, 16, 8, 8, 3, 97>;
using MediumTiles = Tiles<64, 64, 16, 8, 4, 4, 83>;
using NarrowTiles = Tiles<128, 32, 16, 8, 4, 4, 75>;
using SmallTiles = Tiles<32, 64, 16, 4, 4, 6, 62>;
using FlatTiles = Tiles<16, 64, 32, 4, 4, 8, 52>;

template <typename T>
static Candidate candidate(float *c, size_t m, size_t n, size_t k)
{
    return {multiply<T>, Schedule(c, m, n, k, T::tiling()).split_last_wave()};
}

void matmul_by_shape(const float *a, const float *b, float *c, size_t m, size_t n, size_t k)
{
    launch_quickest(a, b,
                    {candidate<LargeTiles>(c, m, n, k), candidate<WideTiles>(c, m, n, k),
                     candidate<MediumTiles>(c, m, n, k), candidate<NarrowTiles>(c, m, n, k),
                     candidate<SmallTiles>(c, m, n, k), candidate<FlatTiles>(c, m, n, k)});
}
