// What emu/emu.h tells a grader: whether junk matters, and how kernels were launched.
#include "../test.h"
extern "C" {
#include "emu/emu.h"
}

enum Use { UNUSED, ADDED, AS_INDEX, SHUFFLED };

template <Use use>
__global__ void reads_junk(float *out)
{
    __shared__ float slots[32];
    slots[0] = 1;
    __syncthreads();
    float junk = use == SHUFFLED ? __shfl_sync(1, 0.0f, 1) : slots[1];
    if (use == AS_INDEX)
        out[1 + (junk > 0)] = 0;
    out[0] = use == ADDED || use == SHUFFLED ? junk + 1 : 1;
}

struct Run {
    float result;
    uint64_t addresses;
    int warnings;
    EmuWarning warning;
};

static Run run(void (*kernel)(float *), uint32_t filling)
{
    Run run = {};
    float *out;
    emu_set_filling(filling);
    cudaMalloc(&out, 3 * sizeof *out);
    kernel<<<1, 1, 16>>>(out);
    cudaMemcpy(&run.result, out, sizeof *out, cudaMemcpyDeviceToHost);
    cudaFree(out);
    run.addresses = emu_take_tally().address_hash;
    for (const EmuWarning *warning; (warning = emu_take_warning()); run.warnings++)
        run.warning = *warning;
    return run;
}

static void compare(const char *name, void (*kernel)(float *), EmuWarningKind kind,
                    bool same_result, bool same_addresses)
{
    Run first = run(kernel, EMU_FILL_NAN), second = run(kernel, EMU_FILL_HIGH);
    check(first.warnings == 1 && second.warnings == 1 && second.warning.kind == kind &&
              !strcmp(second.warning.place, "junk.cu:15"),
          "%s has one warning in each run", name);
    check((first.result == second.result) == same_result &&
              (first.addresses == second.addresses) == same_addresses,
          "%s: the fillings tell what it changes", name);
}

int main()
{
    emu_hold_warnings(true);
    emu_hash_addresses(true);
    compare("unused junk", reads_junk<UNUSED>, EMU_UNWRITTEN, true, true);
    compare("junk in a sum", reads_junk<ADDED>, EMU_UNWRITTEN, false, true);
    compare("junk in an index", reads_junk<AS_INDEX>, EMU_UNWRITTEN, true, false);
    compare("an absent lane", reads_junk<SHUFFLED>, EMU_ABSENT_LANE, false, true);

    size_t count;
    const EmuLaunch *launch = emu_launches(&count);
    check(count == 4 && launch->threads == 1 && launch->dynamic_shared == 16,
          "each different launch is listed once, with its shared memory");
    check(!strcmp(emu_symbol_at(launch->kernel), "_Z10reads_junkIL3Use0EEvPf"),
          "a kernel has the symbol that nvcc gives it");
}
