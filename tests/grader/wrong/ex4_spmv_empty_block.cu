// A block whose rows are all empty returns without storing their zeros.
// Reason: spmv_student at rows = 2500: y\[[0-9]+\] was never written

#include "cg.h"

__global__ void spmv(const int *row_start, const int *column, const double *value, const double *x,
                     double *y, size_t rows)
{
    size_t first = blockIdx.x * (size_t)blockDim.x, row = first + threadIdx.x;
    if (row >= rows || row_start[first] == row_start[min(first + blockDim.x, rows)])
        return;
    double sum = 0;
    for (int j = row_start[row]; j < row_start[row + 1]; j++)
        sum += value[j] * x[column[j]];
    y[row] = sum;
}

void spmv_student(const int *row_start, const int *column, const double *value, const double *x,
                  double *y, size_t rows)
{
    spmv<<<blocks_for(rows, 1024), 1024>>>(row_start, column, value, x, y, rows);
}
