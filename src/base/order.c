#include "config.h"

#include "base/order.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Moves what precedes the pivot to the front, with no branch on the data. */
static size_t partition(double values[], size_t count, double pivot,
                        bool or_equal)
{
    size_t front = 0;

    for (size_t i = 0; i < count; i++) {
        const double value = values[i];

        values[i] = values[front];
        values[front] = value;
        front += or_equal ? value <= pivot : value < pivot;
    }
    return front;
}

double quantile(double values[], size_t count, double share)
{
    if (count == 0)
        return NAN;

    /* The nudge keeps 0.9 * 10 from rounding up to rank 10. */
    size_t rank = (size_t)larger(ceil(share * (double)count - 1e-7), 1) - 1;
    for (uint64_t dice = count;;) {
        dice = dice * UINT64_C(6364136223846793005) + 1;

        const double pivot = values[(dice >> 24) % count];
        size_t front = partition(values, count, pivot, false);
        if (rank < front) {
            count = front;
            continue;
        }
        if (front == 0) {
            front = partition(values, count, pivot, true);
            if (rank < front || front == 0)
                return pivot;
        }
        values += front;
        count -= front;
        rank -= front;
    }
}
