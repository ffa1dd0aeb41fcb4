// The table of methods. A variant of one is its listing, run over one table of operations.

#include "krylov.h"

enum { ALIGNMENT = 32 }; // each vector of a Basis starts on a multiple of so many numbers

static Krylov prepared;
static System system_in_hand;
static Csr transposed;

static void *allocate(size_t bytes)
{
    return prepared.op.place == ON_DEVICE ? workspace(bytes) : host_numbers(bytes / sizeof(double));
}

const System *use_operations(Operations op, Cg cg)
{
    const Method *method = cg.context->settings.method;
    size_t restart = method->histories ? (size_t)cycle_length(cg.context, (double)cg.a.rows) : 1;
    size_t stride = ALIGNMENT * (size_t)blocks_for(cg.a.rows, ALIGNMENT);
    size_t bytes = (restart + 1) * stride * sizeof(double);

    prepared = (Krylov){.op = op, .restart = restart};
    prepared.v = (Basis){allocate(bytes), stride};
    if (method->histories == 2)
        prepared.u = (Basis){allocate(bytes), stride};

    system_in_hand = (System){cg, {cg.a}, restart + 1};
    return &system_in_hand;
}

// Returns the array where the variant needs it, or NULL if the device has no room.
static void *place(void *array, size_t bytes)
{
    if (prepared.op.place == ON_HOST)
        return array;
    void *copy = workspace(bytes);
    if (copy)
        CUDA_CHECK(cudaMemcpy(copy, array, bytes, cudaMemcpyHostToDevice));
    return copy;
}

static void setup(Cg cg)
{
    // A product with Aᵀ straight from A's rows would scatter its sums, so Aᵀ gets rows of its own.
    if (cg.context->settings.method->transposes) {
        if (!csr_transpose(&cg.context->problem.a, &transposed))
            fail(EXIT_USAGE, "there is no memory for the transposed matrix");
        Matrix *to = &system_in_hand.matrix[A_TRANSPOSED];
        *to = (Matrix){.rows = cg.a.rows, .nonzeros = cg.a.nonzeros};
        to->row_start = place(transposed.row_start, (to->rows + 1) * sizeof(int));
        to->column = place(transposed.column, to->nonzeros * sizeof(int));
        to->value = place(transposed.value, to->nonzeros * sizeof(double));
    }
    if (prepared.op.setup && !declined())
        prepared.op.setup();
}

static void run(Cg cg)
{
    Listing *listing = cg.context->settings.method->listing;
    Krylov s = prepared;
    s.cg = cg;
    listing(s.op, &s);

    cg.context->solution.trouble = s.trouble ? s.trouble : NOT_FINITE;
    Outcome outcome = {s.iterations, s.rr};
    if (s.op.place == ON_DEVICE)
        CUDA_CHECK(cudaMemcpy(cg.outcome, &outcome, sizeof outcome, cudaMemcpyHostToDevice));
    else
        *cg.outcome = outcome;
}

static void release(void)
{
    if (prepared.op.release)
        prepared.op.release();
    if (prepared.op.place == ON_HOST) {
        free(prepared.v.first);
        free(prepared.u.first);
    }
    csr_free(&transposed);
}

static void run_on_cpu(Cg cg)
{
    krylov_cpu_prepare(cg);
    setup(cg);
    run(cg);
    release();
}

// clang-format off
// The names are among CG's, since --variant is checked before --method is known.
static Variant variants[] = {
    {"cpu", CPU, run, .idea = "the listing, over plain loops", .slow = true,
     .prepare = krylov_cpu_prepare, .setup = setup, .release = release},
    {"multi-block", CORE, run, .idea = "the same listing, with a launch for every step",
     .prepare = krylov_multi_block_prepare, .setup = setup, .release = release},
    {"fused", TUNED, run, .idea = "Gram-Schmidt in one kernel, with the history on the chip",
     .prepare = krylov_fused_prepare, .setup = setup, .release = release},
    {"cusparse", LIBRARY, run, .idea = "cuSPARSE, with cublasDgemv for Gram-Schmidt",
     .prepare = krylov_library_prepare, .setup = setup, .release = release},
    {0},
};

// Restarts make the iterations grow as G², where CG's grow as G. So the default size is smaller.
#define SHARED variants, 64, 2e9, run_on_cpu, "krylov/operations/cpu.c"

static const Method methods[] = {
    {"gmres", "GMRES", SHARED, gmres, .histories = 1, .minimises = true,
     .breakdown = "the matrix is singular, or too nearly so for doubles"},
    {"bicg", "BiCG", SHARED, bicg, .transposes = true,
     .breakdown = "a vector is orthogonal to its shadow; try --method gmres"},
    {"orthomin", "Orthomin", SHARED, orthomin, .histories = 2, .minimises = true,
     .breakdown = "the residual gives no new direction; try --method gmres"},
    {"orthores", "Orthores", SHARED, orthores, .histories = 2, .drifts = true,
     .breakdown = "no residual is orthogonal to those before it; try --method gmres"},
    {"orthodir", "Orthodir", SHARED, orthodir, .histories = 2, .minimises = true, .drifts = true,
     .breakdown = "the matrix is singular, or too nearly so for doubles"},
};
// clang-format on

const Method *find_krylov_method(const char *name)
{
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (strcmp(methods[i].name, name) == 0)
            return &methods[i];
    return NULL;
}
