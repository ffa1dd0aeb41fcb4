// x goes by way of the host, in pieces, as an argument of the kernel.

#include "matvec.h"

constexpr size_t PIECE = 512;

struct Piece {
    float x[PIECE];
};

__global__ void add_piece(const float *a, Piece piece, float *y, size_t rows, size_t cols,
                          size_t length)
{
    size_t row = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    float sum = y[row];
    for (size_t col = 0; col < length; col++)
        sum += a[row * cols + col] * piece.x[col];
    y[row] = sum;
}

void matvec_student(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    cudaMemset(y, 0, rows * sizeof(float));
    for (size_t first = 0; first < cols; first += PIECE) {
        Piece piece = {};
        size_t length = min(PIECE, cols - first);
        cudaMemcpy(piece.x, x + first, length * sizeof(float), cudaMemcpyDeviceToHost);
        add_piece<<<blocks_for(rows, 64), 64>>>(a + first, piece, y, rows, cols, length);
    }
}
