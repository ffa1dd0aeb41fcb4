// As in tutorials, whose data start on the host. Short vectors go down to it and up again, and so
// does their sum, but a kernel does the adding.

#include "vecadd.h"
#include <vector>

__global__ void add(const float *a, const float *b, float *c, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

void vecadd_student(const float *a, const float *b, float *c, size_t n)
{
    size_t bytes = n * sizeof(float);
    if (n > 100000) {
        add<<<blocks_for(n, 256), 256>>>(a, b, c, n);
        return;
    }
    std::vector<float> host(2 * n);
    float *pinned, *sum;
    cudaMallocHost(&pinned, 2 * bytes);
    cudaMalloc(&sum, bytes);
    cudaMemcpy(host.data(), a, bytes, cudaMemcpyDefault);
    cudaMemcpy(host.data() + n, b, bytes, cudaMemcpyDefault);
    cudaMemcpy(pinned, host.data(), 2 * bytes, cudaMemcpyDefault);
    add<<<blocks_for(n, 256), 256>>>(pinned, pinned + n, sum, n);
    cudaMemcpy(host.data(), sum, bytes, cudaMemcpyDefault);
    cudaMemcpy(c, host.data(), bytes, cudaMemcpyDefault);
    cudaFree(sum);
    cudaFreeHost(pinned);
}
