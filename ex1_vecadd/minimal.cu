// Your first CUDA program: add two vectors, with a thread for every element.
//
//     nvcc -arch=native minimal.cu -o minimal && ./minimal

#include <stdio.h>

// A kernel runs on the GPU, once in each thread. A thread works out which element is its own.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) // the last block has threads to spare
        c[i] = a[i] + b[i];
}

int main(void)
{
    const int n = 1000;
    float a[n], b[n], c[n];
    for (int i = 0; i < n; i++) {
        a[i] = (float)(i + 1);
        b[i] = (float)(i * i);
    }

    // The GPU has its own memory. Allocate there, and copy the inputs in.
    float *device_a, *device_b, *device_c;
    cudaMalloc(&device_a, sizeof a);
    cudaMalloc(&device_b, sizeof b);
    cudaMalloc(&device_c, sizeof c);
    cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice);

    // Launch enough blocks of 256 threads to cover n, and copy the result back.
    add<<<(n + 255) / 256, 256>>>(device_a, device_b, device_c, n);
    cudaMemcpy(c, device_c, sizeof c, cudaMemcpyDeviceToHost);

    // CUDA fails in silence unless you ask.
    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver)
            fprintf(stderr, "With no GPU, run bin/emu/minimal.\n");
        return 3;
    }
    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_c);

    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += c[i] != a[i] + b[i];
    printf("%d sums, %d wrong\n", n, wrong);
    return wrong ? 1 : 0;
}
