// Blocks are independent: of these three, one adds, one subtracts and one multiplies. They may run
// in any order, or all at once, and none can wait for another.
//
//     nvcc -arch=native three_blocks.cu -o three_blocks && ./three_blocks

#include <stdio.h>

const int BLOCKS = 3, N = 8;

// Every block reads all of a and b, and writes its own row of c.
__global__ void three_jobs(const int *a, const int *b, int *c)
{
    int i = threadIdx.x;
    int *row = c + blockIdx.x * N;
    if (blockIdx.x == 0)
        row[i] = a[i] + b[i];
    else if (blockIdx.x == 1)
        row[i] = a[i] - b[i];
    else
        row[i] = a[i] * b[i];
}

static void print_row(const char *title, const int *row)
{
    printf("%-15s", title);
    for (int i = 0; i < N; i++)
        printf("%4d", row[i]);
    printf("\n");
}

int main(void)
{
    int a[N] = {10, 20, 30, 40, 50, 60, 70, 80}, b[N] = {1, 2, 3, 4, 5, 6, 7, 8}, c[BLOCKS][N];

    int *device_a, *device_b, *device_c;
    cudaMalloc(&device_a, sizeof a);
    cudaMalloc(&device_b, sizeof b);
    cudaMalloc(&device_c, sizeof c);
    cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice);

    three_jobs<<<BLOCKS, N>>>(device_a, device_b, device_c);
    cudaMemcpy(c, device_c, sizeof c, cudaMemcpyDeviceToHost);

    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver)
            fprintf(stderr, "With no GPU, run bin/emu/three_blocks.\n");
        return 3;
    }
    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_c);

    print_row("a", a);
    print_row("b", b);
    print_row("block 0: a + b", c[0]);
    print_row("block 1: a - b", c[1]);
    print_row("block 2: a * b", c[2]);
    return 0;
}
