// CG from NVIDIA's libraries: cuSPARSE for a sparse product, and cuBLAS for everything else.
// Needs cuSPARSE

#include "../rungs.h"
#include "../solver/device/cusparse_slices.cuh"
#include <cublas_v2.h>

constexpr size_t BATCH = 10, BLAS_WORKSPACE = 32 << 20;
static const double ONE = 1, ZERO = 0;

// The graph's scalars, which stay on the device.
struct Scalars {
    Cg cg;
    bool *stopped; // in page-locked host memory
    double one, zero;
    bool running;
    size_t k;
    double rr, rz, pq, old_rz, alpha, minus_alpha, beta;
};

static cudaStream_t stream, branch; // the graph updates x on a branch
static cublasHandle_t blas, branch_blas;
static CusparseProduct product;
static Scalars *scalars;
static cudaGraphExec_t one_iteration, one_batch;
static cudaEvent_t batch_done[2], dependency;
static bool *stopped;

void cg_library_prepare(Cg cg)
{
    CUDA_CHECK(cudaStreamCreate(&stream));
    LIBRARY_CHECK(cublasCreate(&blas));
    LIBRARY_CHECK(cublasSetStream(blas, stream));
    if (void *space = workspace(BLAS_WORKSPACE))
        LIBRARY_CHECK(cublasSetWorkspace(blas, space, BLAS_WORKSPACE));
    scalars = (Scalars *)workspace(sizeof(Scalars));
    if (!cg.a.dense)
        product.create(stream, cg.a.rows, cg.p, cg.q);
}

void cg_library_csr_prepare(Cg cg)
{
    cg_library_prepare(cg);
    product.use_csr(cg.a);
}

void cg_library_setup(Cg)
{
    product.preprocess();
}

void cg_library_release(void)
{
    if (one_batch) {
        CUDA_CHECK(cudaGraphExecDestroy(one_iteration));
        CUDA_CHECK(cudaGraphExecDestroy(one_batch));
        for (cudaEvent_t event : batch_done)
            CUDA_CHECK(cudaEventDestroy(event));
        CUDA_CHECK(cudaEventDestroy(dependency));
        LIBRARY_CHECK(cublasDestroy(branch_blas));
        CUDA_CHECK(cudaStreamDestroy(branch));
        CUDA_CHECK(cudaFreeHost(stopped));
        one_batch = nullptr;
    }
    product.destroy();
    LIBRARY_CHECK(cublasDestroy(blas));
    CUDA_CHECK(cudaStreamDestroy(stream));
}

// ---- The steps. Their scalars are on the host or on the device, by cuBLAS's pointer mode. ----

// x = p = 0 and r = b
static void start(Cg cg)
{
    size_t bytes = cg.a.rows * sizeof(double);
    CUDA_CHECK(cudaMemsetAsync(cg.x, 0, bytes, stream));
    CUDA_CHECK(cudaMemsetAsync(cg.p, 0, bytes, stream));
    CUDA_CHECK(cudaMemcpyAsync(cg.r, cg.b, bytes, cudaMemcpyDeviceToDevice, stream));
}

// q = A p. To cuBLAS, which stores by columns, our matrix is transposed.
static void multiply(Cg cg, const double *one, const double *zero)
{
    int n = (int)cg.a.rows;
    if (cg.a.dense)
        LIBRARY_CHECK(
            cublasDgemv(blas, CUBLAS_OP_T, n, n, one, cg.a.dense, n, cg.p, 1, zero, cg.q, 1));
    else
        product.multiply(cg.p, cg.q);
}

static void dot(Cg cg, const double *x, const double *y, double *result)
{
    LIBRARY_CHECK(cublasDdot(blas, (int)cg.a.rows, x, 1, y, 1, result));
}

// y += alpha x
static void axpy(Cg cg, const double *alpha, const double *x, double *y)
{
    LIBRARY_CHECK(cublasDaxpy(blas, (int)cg.a.rows, alpha, x, 1, y, 1));
}

// r·r, and under Jacobi z and r·z too.
static void measure_residual(Cg cg, double *rr, double *rz)
{
    int n = (int)cg.a.rows;
    dot(cg, cg.r, cg.r, rr);
    if (!cg.inverse_diagonal)
        return;
    LIBRARY_CHECK(
        cublasDdgmm(blas, CUBLAS_SIDE_LEFT, n, 1, cg.r, n, cg.inverse_diagonal, 1, cg.z, n));
    dot(cg, cg.r, cg.z, rz);
}

// p = z + beta p. Two passes, yet quicker than the one that cublasDgeam would make.
static void update_direction(Cg cg, const double *one, const double *beta)
{
    LIBRARY_CHECK(cublasDscal(blas, (int)cg.a.rows, beta, cg.p, 1));
    axpy(cg, one, cg.inverse_diagonal ? cg.z : cg.r, cg.p);
}

// ---- The usual loop: the host waits for every dot product ----

void cg_library_loop(Cg cg)
{
    size_t k = 0;
    double rr = 0, rz = 0, pq = 0, old_rz = 0;
    start(cg);
    measure_residual(cg, &rr, &rz);

    while (goes_on(&cg, k, rr)) {
        if (!cg.inverse_diagonal)
            rz = rr;
        double beta = k == 0 ? 0 : rz / old_rz;
        update_direction(cg, &ONE, &beta);

        multiply(cg, &ONE, &ZERO);
        dot(cg, cg.p, cg.q, &pq);
        if (!(pq > 0))
            break;

        double alpha = rz / pq, minus_alpha = -alpha;
        axpy(cg, &alpha, cg.p, cg.x);
        axpy(cg, &minus_alpha, cg.q, cg.r);
        old_rz = rz;
        measure_residual(cg, &rr, &rz);

        if (cg.history)
            CUDA_CHECK(cudaMemcpy(&cg.history[k], &rr, sizeof rr, cudaMemcpyHostToDevice));
        k++;
    }
    Outcome outcome = {k, rr};
    CUDA_CHECK(cudaMemcpy(cg.outcome, &outcome, sizeof outcome, cudaMemcpyHostToDevice));
}

// ---- The same calls, recorded once as a CUDA graph. Two tiny kernels do the divisions. ----

// Once the solve has stopped, alpha and beta are 0, and the rest of the batch leaves x alone.
// Each kernel copies the scalars first, so that its loads are in flight together.
static __global__ void find_alpha(Scalars *next)
{
    const Scalars s = *next;
    bool running = s.running && s.pq > 0;
    double alpha = running ? s.old_rz / s.pq : 0;
    next->running = running;
    next->alpha = alpha;
    next->minus_alpha = -alpha;
    next->k = s.k + running;
}

static __global__ void find_beta(Scalars *next)
{
    const Scalars s = *next;
    if (s.running) {
        *s.cg.outcome = Outcome{s.k, s.rr};
        if (s.cg.history && s.k > 0)
            s.cg.history[s.k - 1] = s.rr;
    }
    double rz = s.cg.inverse_diagonal ? s.rz : s.rr;
    bool running = s.running && goes_on(&s.cg, s.k, s.rr);
    next->running = running;
    next->beta = running && s.k > 0 ? rz / s.old_rz : 0;
    next->old_rz = rz;
    if (!running)
        *s.stopped = true;
}

static void wait_for(cudaStream_t earlier, cudaStream_t later)
{
    CUDA_CHECK(cudaEventRecord(dependency, earlier));
    CUDA_CHECK(cudaStreamWaitEvent(later, dependency, 0));
}

static void queue_test(Cg cg)
{
    measure_residual(cg, &scalars->rr, &scalars->rz);
    find_beta<<<1, 1, 0, stream>>>(scalars);
}

static cudaGraphExec_t record_iterations(Cg cg, size_t count)
{
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    for (size_t k = 0; k < count; k++) {
        update_direction(cg, &scalars->one, &scalars->beta);
        multiply(cg, &scalars->one, &scalars->zero);
        dot(cg, cg.p, cg.q, &scalars->pq);
        find_alpha<<<1, 1, 0, stream>>>(scalars);
        wait_for(stream, branch);
        LIBRARY_CHECK(cublasDaxpy(branch_blas, (int)cg.a.rows, &scalars->alpha, cg.p, 1, cg.x, 1));
        axpy(cg, &scalars->minus_alpha, cg.q, cg.r);
        queue_test(cg);
        wait_for(branch, stream);
    }
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    CUDA_CHECK(cudaGraphUpload(executable, stream));
    CUDA_CHECK(cudaGraphDestroy(graph));
    return executable;
}

static void record_graphs(Cg cg)
{
    CUDA_CHECK(cudaStreamCreate(&branch));
    CUDA_CHECK(cudaEventCreateWithFlags(&dependency, cudaEventDisableTiming));
    LIBRARY_CHECK(cublasCreate(&branch_blas));
    LIBRARY_CHECK(cublasSetStream(branch_blas, branch));
    LIBRARY_CHECK(cublasSetPointerMode(branch_blas, CUBLAS_POINTER_MODE_DEVICE));
    LIBRARY_CHECK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    one_iteration = record_iterations(cg, 1);
    one_batch = record_iterations(cg, BATCH);
    for (cudaEvent_t &event : batch_done)
        CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    CUDA_CHECK(cudaMallocHost(&stopped, sizeof *stopped));
}

void cg_library_graph_setup(Cg cg)
{
    product.preprocess();
    record_graphs(cg);
}

void cg_library_sell_setup(Cg cg)
{
    if (use_sliced_ell(&product, cg.a))
        record_graphs(cg);
}

void cg_library_graph(Cg cg)
{
    *stopped = false;
    Scalars first = {cg, stopped, 1, 0, true, 0, 0, 0, 0, 0, 0, 0, 0};
    CUDA_CHECK(cudaMemcpyAsync(scalars, &first, sizeof first, cudaMemcpyHostToDevice, stream));
    start(cg);
    queue_test(cg);

    // The host stays one batch ahead, so that the card never waits for it.
    for (size_t k = 0; !*stopped && k < cg.max_iterations; k += BATCH) {
        if (cg.max_iterations - k >= BATCH)
            CUDA_CHECK(cudaGraphLaunch(one_batch, stream));
        else
            for (size_t rest = k; rest < cg.max_iterations; rest++)
                CUDA_CHECK(cudaGraphLaunch(one_iteration, stream));
        CUDA_CHECK(cudaEventRecord(batch_done[k / BATCH % 2], stream));
        CUDA_CHECK(cudaEventSynchronize(batch_done[(k / BATCH + 1) % 2]));
    }
}
