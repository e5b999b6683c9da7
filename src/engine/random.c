/* Random streams (xoshiro256++, seeded by SplitMix64) and distributions. */
#include "config.h"

#include "taxisim.h"
#include "ziggurat.h"

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint64_t rotate(uint64_t bits, int count)
{
    return bits << count | bits >> (64 - count);
}

/* One-to-one: no two (seed, stream) pairs share a state. */
void ts_rng_seed(ts_rng *rng, uint64_t seed, uint64_t stream)
{
    uint64_t *state = rng->state;
    const uint64_t key = scramble(seed + GOLDEN_RATIO);

    state[0] = scramble(key ^ stream);
    state[1] = scramble(key + state[0]);
    state[2] = scramble(state[1] + GOLDEN_RATIO);
    state[3] = scramble(state[2] + GOLDEN_RATIO);
}

static inline uint64_t next_bits(ts_rng *rng)
{
    uint64_t *state = rng->state;
    const uint64_t result = rotate(state[0] + state[3], 23) + state[0];
    const uint64_t shifted = state[1] << 17;

    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 45);
    return result;
}

static inline double next_uniform(ts_rng *rng)
{
    return (double)(next_bits(rng) >> 11) * 0x1p-53;
}

uint64_t ts_bits(ts_rng *rng)
{
    return next_bits(rng);
}

double ts_uniform(ts_rng *rng)
{
    return next_uniform(rng);
}

uint64_t ts_below(ts_rng *rng, uint64_t bound)
{
    if (bound <= 1)
        return 0;

    const int excess = __builtin_clzll(bound - 1);
    uint64_t value = bound;
    while (value >= bound)
        value = next_bits(rng) >> excess;
    return value;
}

size_t ts_discrete(ts_rng *rng, const double weights[], size_t count)
{
    double total = 0;
    size_t chosen = 0;

    for (size_t i = 0; i < count; i++)
        total += weights[i];

    double rest = next_uniform(rng) * total;
    for (size_t i = 0; i < count && rest >= 0; i++) {
        if (weights[i] > 0)
            chosen = i;
        rest -= weights[i];
    }
    return chosen;
}

/* For the 2% of draws that fall where a layer overhangs the curve. */
__attribute__((noinline)) static double overhang(ts_rng *rng, size_t layer,
                                                 double x, double mean)
{
    if (layer == 0)
        return mean * (ts_layer_edge[1] - log(1 - next_uniform(rng)));

    const double low = exp(-ts_layer_edge[layer]);
    const double high = exp(-ts_layer_edge[layer + 1]);
    if (low + next_uniform(rng) * (high - low) < exp(-x))
        return mean * x;
    return ts_exponential(rng, mean);
}

/* Marsaglia and Tsang's ziggurat: nearly always one draw and no logarithm. */
double ts_exponential(ts_rng *rng, double mean)
{
    const uint64_t bits = next_bits(rng);
    const size_t layer = bits % TS_LAYERS;
    const double x = (double)(bits >> 11) * 0x1p-53 * ts_layer_edge[layer];

    return x < ts_layer_edge[layer + 1] ? mean * x
                                        : overhang(rng, layer, x, mean);
}

/* Marsaglia's polar method. The twin is dropped: a stream has no cache. */
double ts_normal(ts_rng *rng, double mean, double deviation)
{
    for (;;) {
        const double x = 2 * next_uniform(rng) - 1;
        const double y = 2 * next_uniform(rng) - 1;
        const double square = x * x + y * y;

        if (square > 0 && square < 1)
            return mean + deviation * x * sqrt(-2 * log(square) / square);
    }
}

double ts_lognormal(ts_rng *rng, double log_mean, double log_deviation)
{
    return exp(ts_normal(rng, log_mean, log_deviation));
}

/* Marsaglia and Tsang's rejection method, which needs a shape of 1 or more. */
double ts_gamma(ts_rng *rng, double shape, double scale)
{
    if (!(shape > 0) || isinf(shape))
        return NAN;
    if (shape < 1) {
        scale *= pow(1 - next_uniform(rng), 1 / shape);
        shape += 1;
    }

    const double d = shape - 1.0 / 3;
    for (;;) {
        const double x = ts_normal(rng, 0, 1);
        const double root = 1 + x / sqrt(9 * d);
        const double v = root * root * root;

        if (v > 0 &&
            log(1 - next_uniform(rng)) < x * x / 2 + d * (1 - v + log(v)))
            return d * v * scale;
    }
}

double ts_weibull(ts_rng *rng, double shape, double scale)
{
    return scale * pow(ts_exponential(rng, 1), 1 / shape);
}

double ts_triangular(ts_rng *rng, double low, double mode, double high)
{
    const double u = next_uniform(rng);
    const double width = high - low;

    if (u * width < mode - low)
        return low + sqrt(u * width * (mode - low));
    return high - sqrt((1 - u) * width * (high - mode));
}

/* Counts a unit-rate process's arrivals, leaping over most by gamma draws. */
uint64_t ts_poisson(ts_rng *rng, double mean)
{
    uint64_t count = 0;

    if (!(mean > 0 && mean < 0x1p62))
        return 0;
    while (mean > 0) {
        /* So far short of the mean that overshooting has odds below 1e-20. */
        const double leap = floor(mean - 10 * sqrt(mean) - 20);

        if (leap < 8)
            break;
        mean -= ts_gamma(rng, leap, 1);
        count += (uint64_t)leap;
    }
    while ((mean -= ts_exponential(rng, 1)) > 0)
        count++;
    return count;
}

/* A gamma draw's logarithm: small shapes would take the draw below DBL_MIN. */
static double log_gamma_draw(ts_rng *rng, double shape)
{
    const double boosted = log(ts_gamma(rng, shape + 1, 1));

    return boosted - ts_exponential(rng, 1) / shape;
}

double ts_beta(ts_rng *rng, double alpha, double beta)
{
    if (!(alpha > 0 && beta > 0))
        return NAN;

    const double first = log_gamma_draw(rng, alpha);
    return 1 / (1 + exp(log_gamma_draw(rng, beta) - first));
}

double ts_pareto(ts_rng *rng, double shape, double least)
{
    return shape > 0 ? least * exp(ts_exponential(rng, 1) / shape) : NAN;
}

double ts_empirical(ts_rng *rng, const double sorted[], size_t count)
{
    if (count < 2)
        return count ? sorted[0] : NAN;

    const size_t gap = (size_t)ts_below(rng, count - 1);
    return sorted[gap] + next_uniform(rng) * (sorted[gap + 1] - sorted[gap]);
}

/*
 * Counts the uniform draws that fall below the chance. The middle one of many
 * is a beta draw, and settles half of them at once.
 */
uint64_t ts_binomial(ts_rng *rng, uint64_t trials, double chance)
{
    uint64_t successes = 0;

    while (trials > 32 && chance > 0 && chance < 1) {
        const uint64_t lower = trials / 2 + 1; /* with the middle one */
        const double middle =
            ts_beta(rng, (double)lower, (double)(trials - lower + 1));

        if (middle < chance) {
            successes += lower;
            trials -= lower;
            chance = (chance - middle) / (1 - middle);
        } else {
            trials = lower - 1;
            chance /= middle;
        }
    }
    if (chance >= 1)
        return successes + trials;
    for (; trials > 0 && chance > 0; trials--)
        successes += next_uniform(rng) < chance;
    return successes;
}

uint64_t ts_geometric(ts_rng *rng, double chance)
{
    if (chance >= 1)
        return 1;

    const double failures = ts_exponential(rng, 1) / -log1p(-chance);
    return chance > 0 && failures < 0x1p63 ? (uint64_t)failures + 1
                                           : UINT64_MAX;
}
