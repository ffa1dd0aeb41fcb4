// Exercise 4: conjugate gradients. The system is copied to the GPU once, hundreds of iterations run
// there, and only x comes back.

#include "harness/driver.h"
#include "harness/needs.h"
#include "krylov/krylov.h"
#include "rungs.h"

// clang-format off
static Variant variants[] = {
    {"cpu", CPU, cg_cpu, .idea = "the textbook's loop", .slow = true},
    {"cpu-threads", CPU, cg_cpu_threads, .idea = "the same on every core", .needs = NEEDS_OPENMP},
    {"one-thread", CORE, cg_one_thread, .idea = "the whole loop in one thread", .slow = true},
    {"one-block", CORE, cg_one_block, .idea = "one launch, and barriers between the steps",
     .slow = true},
    {"multi-block", CORE, cg_multi_block, .idea = "a launch for every step"},
    {"fused", TUNED, cg_fused, .idea = "three kernels, with the scalars kept on the device",
     .prepare = cg_fused_prepare},
    {"cooperative", TUNED, cg_cooperative, .idea = "the whole loop in one cooperative launch",
     .prepare = cg_cooperative_prepare},
    {"one-reduction", TUNED, cg_one_reduction, .idea = "predict beta, and sum only once",
     .prepare = cg_one_reduction_prepare},
    {"sliced-ell", TUNED, cg_sliced_ell, .idea = "the matrix re-laid for coalesced loads",
     .setup = cg_sliced_ell_setup},
    {"short-offsets", TUNED, cg_short_offsets, .idea = "16-bit column offsets",
     .setup = cg_short_offsets_setup},
    {"diagonals", TUNED, cg_diagonals, .idea = "stored by diagonals: no indices, half the entries",
     .setup = cg_diagonals_setup},
    {"one-pass", TUNED, cg_one_pass, .idea = "the vector updates folded into the product",
     .setup = cg_one_pass_setup},
    {"on-chip", TUNED, cg_on_chip, .idea = "the system stays in registers and shared memory",
     .setup = cg_on_chip_setup},
    {"mailboxes", TUNED, cg_mailboxes, .idea = "stamped messages in place of a grid sync",
     .setup = cg_mailboxes_setup},
    {"auto", TUNED, cg_auto, .idea = "the best of these for the matrix and the card",
     .setup = cg_auto_setup},
    {"cusparse", LIBRARY, cg_library_loop, .idea = "a loop of cuSPARSE and cuBLAS calls",
     .prepare = cg_library_csr_prepare, .setup = cg_library_setup,
     .release = cg_library_release},
    {"cusparse-graph", LIBRARY, cg_library_graph, .idea = "the same calls as a CUDA graph",
     .prepare = cg_library_csr_prepare, .setup = cg_library_graph_setup,
     .release = cg_library_release},
    {"cusparse-sell", LIBRARY, cg_library_graph, .idea = "that graph, with cuSPARSE's sliced ELL",
     .prepare = cg_library_prepare, .setup = cg_library_sell_setup,
     .release = cg_library_release},
    {"cublas", LIBRARY, cg_library_graph, .idea = "cublasDgemv and its kin, as a CUDA graph",
     .prepare = cg_library_prepare, .setup = cg_library_graph_setup,
     .release = cg_library_release},
    {"student", STUDENT, cg_student, .idea = "a solve from your three kernels, in student.cu"},
    {0},
};

// one-thread's whole solve is one launch, which must end well inside a display's two-second
// watchdog.
static const Method conjugate_gradients = {
    "cg", "Conjugate gradients", variants, .gpu_size = 512, .slow_steps = 2e6,
    .on_cpu = cg_cpu_threads, .cpu_file = "reference.c",
    .needs_definite = true, .takes_dense = true};
// clang-format on

static const Method *find_method(const char *name)
{
    return strcmp(name, "cg") == 0 ? &conjugate_gradients : find_krylov_method(name);
}

static Exercise exercise;
static Context context;
static const Settings *const settings = &context.settings;
static const Problem *const problem = &context.problem;
static Cg host, device;

typedef void *Allocator(const char *name, size_t rows, size_t cols, size_t size, Role role);

static void allocate_vectors(Cg *cg, Allocator *array)
{
    size_t n = cg->a.rows;
    cg->context = &context;
    cg->b = array("b", 1, n, sizeof(double), INPUT);
    cg->x = array("x", 1, n, sizeof(double), OUTPUT);
    cg->outcome = array("outcome", 1, 1, sizeof(Outcome), OUTPUT);
    cg->r = array("r", 1, n, sizeof(double), SCRATCH);
    cg->z = array("z", 1, n, sizeof(double), SCRATCH);
    cg->p = array("p", 1, n, sizeof(double), SCRATCH);
    cg->q = array("q", 1, n, sizeof(double), SCRATCH);
    cg->partial = array("partial", 1, n, sizeof(double), SCRATCH);
    if (settings->history)
        cg->history = array("history", 1, history_length(&context), sizeof(double), OUTPUT);
}

static void allocate(Shape shape)
{
    allocate_problem(&context, shape);
    size_t n = problem->a.rows, nonzeros = problem->a.nonzeros;
    host = (Cg){.a = {n, nonzeros, problem->a.row_start, problem->a.column, problem->a.value,
                      problem->dense},
                .inverse_diagonal = problem->inverse_diagonal};

    device = (Cg){.a = {.rows = n, .nonzeros = nonzeros}};
    if (settings->dense) {
        device.a.dense = device_array("dense", n, n, sizeof(double), INPUT);
    } else {
        device.a.row_start = device_array("row_start", 1, n + 1, sizeof(int), INPUT);
        device.a.column = device_array("column", 1, nonzeros, sizeof(int), INPUT);
        device.a.value = device_array("value", 1, nonzeros, sizeof(double), INPUT);
    }
    if (settings->jacobi)
        device.inverse_diagonal = device_array("inverse_diagonal", 1, n, sizeof(double), INPUT);

    allocate_vectors(&host, host_array);
    allocate_vectors(&device, device_array);
    allocate_solution(&context);
    forget_solutions();
}

static void fill(Pass pass, uint64_t seed)
{
    fill_problem(&context);
    if (pass == EXACT_PASS)
        fill_tenth_iterate(&context, &host, seed);
    else
        fill_first_round(&context, &host);
    device.goal = host.goal;
    device.ceiling = host.ceiling;
    device.true_betas = host.true_betas;
    device.max_iterations = host.max_iterations;
}

// An array that the options have no use for is NULL.
static void upload(void *to, const void *from, size_t bytes)
{
    if (to)
        CUDA_CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
}

static void copy_in(void)
{
    size_t n = host.a.rows, nonzeros = host.a.nonzeros;
    upload(device.a.row_start, host.a.row_start, (n + 1) * sizeof(int));
    upload(device.a.column, host.a.column, nonzeros * sizeof(int));
    upload(device.a.value, host.a.value, nonzeros * sizeof(double));
    upload(device.a.dense, host.a.dense, n * n * sizeof(double));
    upload(device.inverse_diagonal, host.inverse_diagonal, n * sizeof(double));
    upload(device.b, host.b, n * sizeof(double));
}

static void launch(AnyFunction *function, Place place)
{
    Solver *solver = function;
    solver(place == ON_HOST ? host : device);
}

static void check(Pass pass, Result *result)
{
    result->method = settings->method->name;
    result->precond = settings->jacobi ? "jacobi" : "none";
    result->storage = settings->dense ? "dense" : "csr";
    if (pass == EXACT_PASS) {
        result->first_pass_iterations = (double)host.outcome->iterations;
        judge_tenth_iterate(&context, &host, result);
    } else {
        judge_solution(&context, result);
        keep_solution(&context, result);
    }
}

// One table: every variant on one system.
static void run_variants(Shape size)
{
    allocate(size);
    while (next_inputs()) { // ten iterations on a random b, and then the real solve
        Pass pass = current_pass();
        fill(pass, current_seed());
        copy_in();
        for (Result *row; (row = next_variant());) {
            bool on_gpu = row->variant->kind != CPU;
            while (next_run(row)) {
                timer_start(on_gpu); // CUDA events, which solve() pauses while the host checks
                if (pass == EXACT_PASS)
                    launch(row->variant->run, on_gpu ? ON_DEVICE : ON_HOST);
                else
                    solve(&context, row->variant->run, &host, on_gpu ? &device : NULL);
                row->run_ms = (float)timer_stop();
            }
            if (row->status != PASSED)
                continue;
            if (on_gpu)
                fetch_results(&host, &device);
            check(pass, row);
        }
    }
}

// ---- What the options change ----

static bool offers(const Variant *variant)
{
    if (strcmp(variant->name, "cublas") == 0)
        return settings->dense;
    if (variant->kind == STUDENT)
        return !settings->dense && !settings->jacobi;
    return !settings->dense || !variant->setup || variant->run == cg_auto; // the rest re-lay CSR
}

static void configure(Options *options)
{
    read_settings(&context, options, find_method);
    read_problem(&context, options);
    open_outputs(&context);

    static char title[64];
    const Method *method = settings->method;
    snprintf(title, sizeof title, method->histories && settings->restart ? "%s(%zu)" : "%s",
             method->title, settings->restart);
    exercise.title = title;
    exercise.variants = method->variants;
    exercise.gpu_size = (Shape){{method->gpu_size}};
    exercise.slow_steps = method->slow_steps;
    if (settings->dense) { // at the usual size the matrix would take 550 GB
        exercise.gpu_size = (Shape){{64}};
        exercise.emulator_size = (Shape){{10}};
        exercise.rows_lengthen = true;
    }
    if (options->file) // one core can manage most files, and there is no smaller table to go to
        variants[0].slow = false;
    if (settings->jacobi || settings->dense || settings->history)
        variants[0].run = cg_cpu_options;
}

// So that a small card shows every rung too.
static Shape fit_to_card(Shape shape)
{
    if (can_run((AnyFunction *)cg_on_chip))
        cg_on_chip_fit(&shape.n[0]);
    return shape;
}

static Cost cost(Shape shape)
{
    return problem_cost(&context, shape);
}

static Exercise exercise = {
    .name = "ex4_cg",
    .title = "Conjugate gradients",
    .element = "unknowns",
    .dimensions = 1,
    .square = true,
    .unit = ITERATIONS,
    .precision = FP64,
    .emulator_size = {{12}},
    .explain_size = {{4}},
    .variants = variants,
    .cost = cost,
    .launch = launch,
    .options = extra_options,
    .configure = configure,
    .fit_to_card = fit_to_card,
    .offers = offers,
    .conclude = print_error,
    .ragged = (const Ragged[]){TRY(1), TRY(2), TRY(3), TRY(6), TRY(17), TRY(0)},
};

int main(int argc, char **argv)
{
    driver_begin(&exercise, argc, argv);
    for (Shape size; next_size(&size);)
        run_variants(size);
    int status = driver_end();
    write_outputs();
    return status;
}
