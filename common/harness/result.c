#include "harness.h"
#include <stdarg.h>

Result result_new(const Variant *variant, Precision usual)
{
    return (Result){
        .variant = variant,
        .precision = variant->precision ? variant->precision : usual,
        .status = PASSED,
        .passes = 2,
        .kernel_ms = NAN,
        .spread_pct = NAN,
        .setup_ms = NAN,
        .total_ms = NAN,
        .work = NAN,
        .rate = NAN,
        .peak_pct = NAN,
        .error = NAN,
        .iterations = NAN,
        .residual = NAN,
    };
}

void result_fail(Result *result, const char *format, ...)
{
    if (result->status == FAILED)
        return;
    result->status = FAILED;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->note, sizeof result->note, format, arguments);
    va_end(arguments);
}

void result_skip(Result *result, const char *reason)
{
    result->status = SKIPPED;
    snprintf(result->note, sizeof result->note, "%s", reason);
}

void result_set_rate(Result *result, Unit unit)
{
    double peak = card_peak(unit, result->precision);
    double per_second = result->work / (result->kernel_ms / 1e3);
    result->rate = unit == ITERATIONS ? per_second : per_second / 1e9;
    result->peak_pct = result->variant->kind == CPU ? NAN : 100 * per_second / peak;
}
