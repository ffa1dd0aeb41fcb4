// fused: multi-block reads the history four times an iteration, in nine launches, and then waits
// for a copy. Here Gram-Schmidt is one kernel that keeps the history on the chip, its results reach
// the host through mapped memory, and the matrix is sliced ELL, as in CG's tuned rungs.

#include "../../solver/device/slices.cuh"
#include "entrywise.cuh"
#include "gram_schmidt.cuh"
#include <algorithm>

// ---- The products ----

template <typename Offset>
static __global__ void __launch_bounds__(THREADS)
    product(Slices<Offset> a, const double *x, double *y)
{
    multiply(a, x, [&](size_t row, double entry) { y[row] = entry; });
}

template <typename Offset>
static void launch_product(Slices<Offset> a, const double *x, double *y)
{
    if (a.long_count == 0) {
        product<<<blocks, THREADS>>>(a, x, y);
        return;
    }
    unsigned resident = resident_blocks(product<Offset>, threads_to_multiply(a));
    // The pieces of a long row meet at a grid sync.
    launch_cooperative(product<Offset>, resident, 0, a, x, y);
}

// A and Aᵀ, with 16-bit column offsets if their bandwidth allows them.
static bool is_narrow;
static Slices<short> narrow[2];
static Slices<int> wide[2];

static bool slice(Which matrix)
{
    Matrix a = given->matrix[matrix];
    return is_narrow ? make_slices(a, &narrow[matrix]) : make_slices(a, &wide[matrix]);
}

static void times(Which matrix, const double *x, double *y)
{
    is_narrow ? launch_product(narrow[matrix], x, y) : launch_product(wide[matrix], x, y);
}

// ---- Dots and combinations ----

static __global__ void __launch_bounds__(THREADS)
    partial_dots(const double *x, const double *y, volatile double *partial, size_t n)
{
    double mine[1] = {0};
#pragma unroll 8
    for (size_t i = thread_in_grid(); i < n; i += threads_in_grid())
        mine[0] += x[i] * y[i];
    double sum = block_sums(mine);
    if (threadIdx.x == 0)
        partial[blockIdx.x] = sum;
}

static unsigned dot_blocks;

// The host adds up the blocks' sums as they arrive, which saves a second launch.
static double dot(const double *x, const double *y)
{
    partial_dots<<<dot_blocks, THREADS>>>(x, y, mapped_expect(dot_blocks), n);
    double sum = 0;
    for (size_t block = 0; block < dot_blocks; block++)
        sum += mapped_take(block);
    return sum;
}

// These travel with the launch, as an argument, so they need no copy.
constexpr unsigned MOST_COEFFICIENTS = 64;
struct Coefficients {
    unsigned count;
    double of[MOST_COEFFICIENTS];
};

static __global__ void __launch_bounds__(THREADS)
    add_vectors(double a, const double *x, Coefficients c, Basis v, double *y, size_t n)
{
    size_t i = thread_in_grid();
    if (i >= n)
        return;
    double sum = a == 0 ? 0 : a * x[i];
#pragma unroll 8
    for (unsigned j = 0; j < c.count; j++)
        sum += c.of[j] * v.first[j * v.stride + i];
    y[i] = sum;
}

static void combine_many(double a, const double *x, const double *c, Basis v, size_t k, double *y)
{
    for (size_t j = 0; j == 0 || j < k; j += MOST_COEFFICIENTS, a = 1, x = y) {
        Coefficients some = {(unsigned)std::min<size_t>(MOST_COEFFICIENTS, k - j), {}};
        std::copy_n(c + j, some.count, some.of);
        add_vectors<<<blocks, THREADS>>>(a, x, some, Basis{at(v, j), v.stride}, y, n);
    }
}

// ---- Gram-Schmidt ----

constexpr size_t MOST_SHARED_DOTS = 128; // more would crowd out the tile

static void (*gram_schmidt_kernel)(GramSchmidt);
static unsigned tile_height, tile_blocks;
static size_t shared_room;
static DotSums *all_dots;
static double *partial;

static void orthonormalize(Basis v, size_t k, double *h)
{
    bool dots_are_shared = k < MOST_SHARED_DOTS;
    size_t dots_bytes = dots_are_shared ? (k + 1) * sizeof(DotSums) : 0;
    size_t vector_bytes = tile_height * sizeof(double);
    size_t in_shared = std::min(k, (shared_room - dots_bytes) / vector_bytes);

    GramSchmidt job = {{v, n, tile_height, IN_REGISTERS + (unsigned)in_shared},
                       (unsigned)k,
                       dots_are_shared ? nullptr : all_dots,
                       partial,
                       mapped_expect(k + 1)};
    launch_cooperative(gram_schmidt_kernel, tile_blocks, in_shared * vector_bytes + dots_bytes,
                       job);
    for (size_t j = 0; j <= k; j++)
        h[j] = mapped_take(j);
}

// A block for each multiprocessor, and for each block as few tiles as will do.
static void plan_tiles(void)
{
    size_t most_blocks = multiprocessor_count();
    size_t tiles_each = blocks_for(n, most_blocks * TALLEST_TILE);
    tile_height = WARP * blocks_for(n, most_blocks * tiles_each * WARP);
    tile_blocks = std::min((unsigned)most_blocks, blocks_for(n, tile_height));
    gram_schmidt_kernel = tiles_each == 1 ? gram_schmidt<true> : gram_schmidt<false>;

    int room = card_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    CUDA_CHECK(cudaFuncSetAttribute(gram_schmidt_kernel,
                                    cudaFuncAttributeMaxDynamicSharedMemorySize, room));
    shared_room = (size_t)room;
}

static void setup(void)
{
    is_narrow = survey(given->cg).bandwidth <= SHRT_MAX; // the transpose's is the same
    if (slice(A) && given->matrix[A_TRANSPOSED].rows)
        slice(A_TRANSPOSED);
}

void krylov_fused_prepare(Cg cg)
{
    Operations op = {ON_DEVICE,    times,          dot,   combine,     precondition,
                     combine_many, orthonormalize, setup, mapped_close};
    given = use_operations(op, cg);
    if (!can_cooperate())
        return;
    n = cg.a.rows;
    threads = THREADS;
    blocks = blocks_for(n, threads);
    dot_blocks = resident_blocks(partial_dots, (n + 3) / 4);
    plan_tiles();

    size_t lines = tile_blocks * given->most_vectors;
    partial = (double *)workspace(2 * lines * sizeof *partial);
    all_dots = (DotSums *)workspace(lines * sizeof *all_dots);
    mapped_open(std::max<size_t>(dot_blocks, given->most_vectors));
}
