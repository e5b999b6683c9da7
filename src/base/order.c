#include "config.h"

#include "base/order.h"

#include "base/select.h"

#include <math.h>

static inline bool is_less(const void *value, const void *other)
{
    return *(const double *)value < *(const double *)other;
}

double quantile(double values[], size_t count, double share)
{
    if (count == 0)
        return NAN;

    /* The nudge keeps 0.9 * 10 from rounding up to rank 10. */
    const size_t rank =
        (size_t)larger(ceil(share * (double)count - 1e-7), 1) - 1;
    select_rank(values, count, sizeof *values, rank, is_less);
    return values[rank];
}
