#include "harness.h"

static struct cudaDeviceProp properties;
static const EmuCard *pretended;

static bool is_amd(void)
{
    return strcmp(backend.name, "hip") == 0;
}

const char *usual_cure(cudaError_t error)
{
    switch (error) {
    case cudaErrorMemoryAllocation:
        return "Try a smaller --size, or stop other programs that use the card.";
    case cudaErrorInvalidConfiguration:
    case cudaErrorInvalidValue:
        return "Check the arguments: a block holds 1 to 1024 threads, and a grid at least 1 block.";
    case cudaErrorLaunchOutOfResources:
        return "The block needs more registers than an SM has: try a smaller --block.";
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
    case cudaErrorLaunchFailure:
        return "A kernel went wrong: the same command in bin/emu, at a small size, names the line.";
    case cudaErrorLaunchTimeout:
        return "The display's watchdog stopped a long kernel: try a smaller --size.";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
        return "The program was built for another card: run `make` on this machine, without ARCH=.";
    case cudaErrorUnsupportedPtxVersion:
        return "The driver is older than the toolkit: update it, or run `make` on this machine, "
               "without ARCH=, so that the driver has nothing to compile.";
    case cudaErrorNoDevice:
        return is_amd()
                   ? "ROCm finds no AMD card: check rocminfo, HIP_VISIBLE_DEVICES, and that you "
                     "are in the render group."
                   : "Check nvidia-smi and CUDA_VISIBLE_DEVICES; on a cluster, ask for a GPU.";
    default:
        return "`make doctor` checks the toolkit, the driver and the card.";
    }
}

void card_open(const char *exercise)
{
    int count = 0, driver = 0, toolkit = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    cudaDriverGetVersion(&driver);
    cudaRuntimeGetVersion(&toolkit);

    if (error != cudaSuccess && is_amd())
        error = cudaErrorNoDevice;
    else if (error != cudaSuccess && driver == 0)
        fail(EXIT_DEVICE,
             "no NVIDIA driver is installed. Install one, or run bin/emu/%s, which needs no GPU.",
             exercise);
    if (error == cudaErrorInsufficientDriver)
        fail(EXIT_DEVICE,
             "the driver supports CUDA %d.%d, older than this program's toolkit, %d.%d. Update the "
             "driver, rebuild with an older toolkit, or run bin/emu/%s, which needs no GPU.",
             driver / 1000, driver % 1000 / 10, toolkit / 1000, toolkit % 1000 / 10, exercise);
    if (error == cudaSuccess)
        error = count ? backend_probe() : cudaErrorNoDevice;
    if (error != cudaSuccess)
        fail(EXIT_DEVICE, "%s. %s Or run bin/emu/%s, which needs no GPU.",
             cudaGetErrorString(error), usual_cure(error), exercise);

    CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
}

const char *card_name(void)
{
    return pretended ? pretended->title : properties.name;
}

int card_capability(void)
{
    if (pretended)
        return (int)pretended->capability;
    return is_amd() ? 0 : 10 * properties.major + properties.minor; // gfx90a would pass for Hopper
}

double card_free_bytes(void)
{
    size_t free_bytes = 0, total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    return (double)free_bytes;
}

static double peak_bytes_per_second(void)
{
    if (pretended)
        return 1e9 * pretended->peak_gb_per_s;
    // Where the GPU shares the host's memory, the attributes do not describe that memory.
    if (!backend.real_times || card_attribute(cudaDevAttrIntegrated))
        return NAN;
    double hertz = 1e3 * card_attribute(cudaDevAttrMemoryClockRate);
    double bus_bytes = card_attribute(cudaDevAttrGlobalMemoryBusWidth) / 8.0;
    return hertz > 0 ? 2 * hertz * bus_bytes : NAN; // two transfers a cycle
}

static double peak_flops(Precision precision)
{
    if (precision == FP32_SPLIT) // three products for one
        return peak_flops(FP16) / 3;
    if (pretended)
        return 1e9 * (precision == FP32   ? pretended->peak_fp32_gflops
                      : precision == FP64 ? pretended->peak_fp64_gflops
                                          : pretended->peak_fp16_gflops);

    // Multiply-adds that one SM can start in a cycle. The tensor cores' figure is left
    // out where cards of one capability differ in it.
    static const struct {
        int capability;
        double fp32, fp16;
    } rates[] = {{70, 64, 512},  {75, 64, NAN},   {80, 64, 1024},  {86, 128, NAN},
                 {89, 128, NAN}, {90, 128, 2048}, {100, 128, NAN}, {120, 128, NAN}};

    for (size_t i = 0; i < sizeof rates / sizeof *rates && backend.real_times; i++) {
        if (rates[i].capability != card_capability())
            continue;
        double per_cycle = precision == FP32   ? rates[i].fp32
                           : precision == FP16 ? rates[i].fp16
                                               : NAN;
        return 2 * per_cycle * multiprocessor_count() * 1e3 * card_attribute(cudaDevAttrClockRate);
    }
    return NAN;
}

double card_peak(Unit unit, Precision precision)
{
    return unit == BYTES ? peak_bytes_per_second() : unit == FLOPS ? peak_flops(precision) : NAN;
}

void card_pretend(const EmuCard *card)
{
    pretended = card;
}
