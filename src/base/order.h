/* Order statistics and small comparisons. */
#ifndef BASE_ORDER_H
#define BASE_ORDER_H

#include <stddef.h>

/* The nearest-rank quantile, or NaN of no values. Reorders the values. */
double quantile(double values[], size_t count, double share);

static inline double median(double values[], size_t count)
{
    return quantile(values, count, 0.5);
}

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double smaller(double a, double b)
{
    return a < b ? a : b;
}

static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return smaller(larger(value, low), high);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
