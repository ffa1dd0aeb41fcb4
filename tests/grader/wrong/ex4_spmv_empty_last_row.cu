// Each row's first entry is loaded before the row is known to have one.
// Reason: spmv_student at rows = 10: @ .*read value\[9\], but value has 9 elements
// A card may pass it: the stray value is never used, and lies inside the allocation's guard zone.

#include "cg.h"

__global__ void spmv(const int *row_start, const int *column, const double *value, const double *x,
                     double *y, size_t rows)
{
    size_t row = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    int first = row_start[row], end = row_start[row + 1];
    double entry = value[first]; // here
    double sum = 0;
    for (int j = first; j < end; j++)
        sum += (j == first ? entry : value[j]) * x[column[j]];
    y[row] = sum;
}

void spmv_student(const int *row_start, const int *column, const double *value, const double *x,
                  double *y, size_t rows)
{
    spmv<<<blocks_for(rows, 256), 256>>>(row_start, column, value, x, y, rows);
}
