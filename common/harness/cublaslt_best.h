// cuBLASLt at its best. Asked for a product, it offers several kernels, and its first choice is
// often not the quickest. So each is timed once, in `prepare`, and the quickest is kept.
#pragma once

#include "harness.h"
#include <cublasLt.h>
#include <initializer_list>

// C = op(A) op(B), with sums and C in fp32. As cuBLAS has it, all are stored column after column.
struct LtProduct {
    struct Factor {
        const void *data;
        cublasOperation_t op;
        size_t pitch;
    } a, b;
    cudaDataType type; // of A and B
    float *c;
    size_t m, n, k;
};

class BestOfLt {
    static const int CANDIDATES = 16, MOST_RUNS = 10, ENOUGH_MS = 10;
    static const size_t WORKSPACE_BYTES = 64 << 20;

    struct Plan {
        LtProduct product;
        cublasLtMatmulDescOpaque_t operation;
        cublasLtMatrixLayoutOpaque_t a, b, c;
        cublasLtMatmulAlgo_t algorithm;
    } best;
    void *scratch;

    static cublasLtHandle_t handle()
    {
        static cublasLtHandle_t handle;
        if (!handle)
            LIBRARY_CHECK(cublasLtCreate(&handle));
        return handle;
    }

    static void lay_out(cublasLtMatrixLayout_t layout, cudaDataType type, LtProduct::Factor factor,
                        size_t rows, size_t cols)
    {
        bool plain = factor.op == CUBLAS_OP_N;
        LIBRARY_CHECK(cublasLtMatrixLayoutInit(layout, type, plain ? rows : cols,
                                               plain ? cols : rows, (int64_t)factor.pitch));
    }

    static Plan describe(LtProduct p)
    {
        Plan plan = {};
        plan.product = p;
        LIBRARY_CHECK(cublasLtMatmulDescInit(&plan.operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
        LIBRARY_CHECK(cublasLtMatmulDescSetAttribute(&plan.operation, CUBLASLT_MATMUL_DESC_TRANSA,
                                                     &p.a.op, sizeof p.a.op));
        LIBRARY_CHECK(cublasLtMatmulDescSetAttribute(&plan.operation, CUBLASLT_MATMUL_DESC_TRANSB,
                                                     &p.b.op, sizeof p.b.op));
        lay_out(&plan.a, p.type, p.a, p.m, p.k);
        lay_out(&plan.b, p.type, p.b, p.k, p.n);
        lay_out(&plan.c, CUDA_R_32F, {p.c, CUBLAS_OP_N, p.m}, p.m, p.n);
        return plan;
    }

    cublasStatus_t run(Plan &plan)
    {
        const float one = 1, zero = 0;
        const LtProduct &p = plan.product;
        return cublasLtMatmul(handle(), &plan.operation, &one, p.a.data, &plan.a, p.b.data, &plan.b,
                              &zero, p.c, &plan.c, p.c, &plan.c, &plan.algorithm, scratch,
                              WORKSPACE_BYTES, 0);
    }

    // The mean of a few runs, timed as the row will be.
    double milliseconds(Plan &plan, bool cold_cache)
    {
        if (run(plan) != CUBLAS_STATUS_SUCCESS)
            return INFINITY;
        double total = 0;
        int runs = 0;
        for (; runs < MOST_RUNS && total < ENOUGH_MS; runs++) {
            if (cold_cache)
                backend_flush_cache();
            timer_start(true);
            run(plan);
            total += timer_stop();
        }
        return total / runs;
    }

  public:
    // The products are ways to ask for one and the same result.
    void choose(std::initializer_list<LtProduct> products, bool cold_cache)
    {
        scratch = workspace(WORKSPACE_BYTES);
        if (!scratch)
            return;
        size_t bytes = WORKSPACE_BYTES;
        cublasLtMatmulPreferenceOpaque_t preference;
        LIBRARY_CHECK(cublasLtMatmulPreferenceInit(&preference));
        LIBRARY_CHECK(cublasLtMatmulPreferenceSetAttribute(
            &preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &bytes, sizeof bytes));

        double best_ms = INFINITY;
        for (LtProduct product : products) {
            Plan plan = describe(product);
            cublasLtMatmulHeuristicResult_t candidates[CANDIDATES];
            int count = 0; // stays 0 if it has no kernel for this way
            cublasLtMatmulAlgoGetHeuristic(handle(), &plan.operation, &plan.a, &plan.b, &plan.c,
                                           &plan.c, &preference, CANDIDATES, candidates, &count);
            for (int i = 0; i < count; i++) {
                plan.algorithm = candidates[i].algo;
                double ms = milliseconds(plan, cold_cache);
                if (ms < best_ms)
                    best_ms = ms, best = plan;
            }
        }
        if (best_ms == INFINITY)
            decline("cuBLASLt has no kernel for this shape");
    }

    void run()
    {
        LIBRARY_CHECK(run(best));
    }
};
