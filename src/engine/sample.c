/* Samples: observations kept whole, for exact quantiles and histograms. */
#include "config.h"

#include "taxisim.h"

#include <stdlib.h>
#include <string.h>

struct ts_observation {
    double value, weight;
};

static bool reserve(ts_sample *sample, size_t more)
{
    const size_t needed = sample->count + more;

    if (needed <= sample->capacity)
        return true;
    if (needed > SIZE_MAX / 2 / sizeof *sample->observations)
        return false;

    struct ts_observation *grown =
        realloc(sample->observations, 2 * needed * sizeof *grown);
    if (!grown)
        return false;
    sample->observations = grown;
    sample->capacity = 2 * needed;
    return true;
}

bool ts_sample_add(ts_sample *sample, double value, double weight)
{
    if (weight == 0)
        return true;
    if (isnan(value) || weight < 0 || !isfinite(weight) || !reserve(sample, 1))
        return false;
    sample->observations[sample->count++] =
        (struct ts_observation){value, weight};
    sample->sorted = false;
    return true;
}

bool ts_sample_merge(ts_sample *sample, const ts_sample *other)
{
    if (other->count == 0)
        return true;
    if (!reserve(sample, other->count))
        return false;
    memcpy(sample->observations + sample->count, other->observations,
           other->count * sizeof *other->observations);
    sample->count += other->count;
    sample->sorted = false;
    return true;
}

static int by_value(const void *left, const void *right)
{
    const struct ts_observation *a = left;
    const struct ts_observation *b = right;

    return (a->value > b->value) - (a->value < b->value);
}

double ts_sample_quantile(ts_sample *sample, double share)
{
    struct ts_observation *observations = sample->observations;
    double total = 0;

    if (sample->count == 0 || !(share >= 0 && share <= 1))
        return NAN;
    if (!sample->sorted)
        qsort(observations, sample->count, sizeof *observations, by_value);
    sample->sorted = true;
    for (size_t i = 0; i < sample->count; i++)
        total += observations[i].weight;

    /* Dividing is exact where multiplying is not: 0.07 * 100 exceeds 7. */
    size_t rank = 0;
    double reached = observations[0].weight;
    while (reached / total < share && rank + 1 < sample->count)
        reached += observations[++rank].weight;
    return observations[rank].value;
}

static size_t edges_up_to(const double edges[], size_t count, double value)
{
    size_t low = 0;

    while (low < count) {
        const size_t middle = low + (count - low) / 2;

        if (edges[middle] <= value)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void ts_sample_histogram(const ts_sample *sample, const double edges[],
                         size_t count, double weights[])
{
    for (size_t bin = 0; bin <= count; bin++)
        weights[bin] = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const struct ts_observation *seen = &sample->observations[i];

        weights[edges_up_to(edges, count, seen->value)] += seen->weight;
    }
}

void ts_sample_free(ts_sample *sample)
{
    free(sample->observations);
    *sample = (ts_sample){0};
}
