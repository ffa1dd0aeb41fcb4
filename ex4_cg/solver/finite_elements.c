// The built-in problem: steady heat flow, -div(k grad u) = f, on the unit square with u = 0 on its
// edge. Bilinear elements turn it into K u = f, with an unknown at each of grid × grid inner nodes.
// We choose the solution u, and derive the f that produces it: a "manufactured" solution.

#include "context.h"

// It has to vary. Were it constant, our u would be an eigenvector of K, and CG would take one step.
static double conductivity(double x, double y)
{
    return 1 + x + 2 * y * y;
}

static double true_u(double x, double y)
{
    return sin(M_PI * x) * sin(M_PI * y);
}

// f = -div(k grad u) = -k (u_xx + u_yy) - k_x u_x - k_y u_y
static double source(double x, double y)
{
    double u_x = M_PI * cos(M_PI * x) * sin(M_PI * y), k_x = 1;
    double u_y = M_PI * sin(M_PI * x) * cos(M_PI * y), k_y = 4 * y;
    return conductivity(x, y) * 2 * M_PI * M_PI * true_u(x, y) - k_x * u_x - k_y * u_y;
}

// The integral of grad φ · grad ψ over a square, for the shape functions of two of its corners: the
// same corner, neighbours, or opposite ones. It does not depend on the square's size.
static const double ELEMENT[3] = {4.0 / 6, -1.0 / 6, -2.0 / 6};

// How node (i, j) is coupled to the 3 × 3 nodes around it. Each of the four elements that meet
// there adds its share, with k taken at the element's centre.
static void couplings(int i, int j, double h, double stencil[3][3])
{
    for (int up = -1; up <= 1; up += 2)
        for (int right = -1; right <= 1; right += 2) {
            double k = conductivity((i + 1 + right / 2.0) * h, (j + 1 + up / 2.0) * h);
            for (int dj = 0; dj <= 1; dj++)
                for (int di = 0; di <= 1; di++)
                    stencil[1 + dj * up][1 + di * right] += k * ELEMENT[di + dj];
        }
}

// How many of nodes i - 1, i and i + 1 are unknowns, and not on the edge.
static int unknowns_around(int i, int grid)
{
    return 1 + (i > 0) + (i < grid - 1);
}

static void assemble_row(int i, int j, int grid, double h, Csr *stiffness)
{
    double stencil[3][3] = {{0}};
    couplings(i, j, h, stencil);

    int next = stiffness->row_start[j * grid + i];
    for (int y = j - 1; y <= j + 1; y++)
        for (int x = i - 1; x <= i + 1; x++)
            if (0 <= x && x < grid && 0 <= y && y < grid) {
                stiffness->column[next] = y * grid + x;
                stiffness->value[next++] = stencil[1 + y - j][1 + x - i];
            }
}

double mesh_nonzeros(double grid)
{
    return (3 * grid - 2) * (3 * grid - 2);
}

void assemble(size_t grid, Csr *stiffness, double *load, double *exact)
{
    int g = (int)grid, *row_start = stiffness->row_start;
    double h = 1.0 / (g + 1);

    row_start[0] = 0;
    for (int j = 0, row = 0; j < g; j++)
        for (int i = 0; i < g; i++, row++)
            row_start[row + 1] = row_start[row] + unknowns_around(i, g) * unknowns_around(j, g);

#pragma omp parallel for if (g > 256)
    for (int j = 0; j < g; j++)
        for (int i = 0; i < g; i++) {
            double x = (i + 1) * h, y = (j + 1) * h;
            assemble_row(i, j, g, h, stiffness);
            load[j * g + i] = h * h * source(x, y); // the trapezoid rule on each element
            exact[j * g + i] = true_u(x, y);
        }
}

// The integral of φ dψ/dx is a product of two along the axes. By ψ's node: before φ's, level with
// it, or after it. The first table changes sign when the two swap, so K is no longer symmetric.
static const double SLOPE[3] = {-1.0 / 2, 0, 1.0 / 2}, OVERLAP[3] = {1.0 / 6, 4.0 / 6, 1.0 / 6};

void add_wind(size_t grid, double wind, Csr *stiffness, double *load)
{
    int g = (int)grid;
    double h = 1.0 / (g + 1);
    for (int row = 0; row < g * g; row++) {
        int i = row % g, j = row / g;
        for (int entry = stiffness->row_start[row]; entry < stiffness->row_start[row + 1];
             entry++) {
            int x = stiffness->column[entry] % g, y = stiffness->column[entry] / g;
            stiffness->value[entry] += wind * SLOPE[1 + x - i] * h * OVERLAP[1 + y - j];
        }
        load[row] += h * h * wind * M_PI * cos(M_PI * (i + 1) * h) * sin(M_PI * (j + 1) * h);
    }
}
