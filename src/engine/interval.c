/* Confidence intervals for a mean, by Student's t. */
#include "config.h"

#include "taxisim.h"

enum { LARGE_SAMPLE = 100 };

/* P(|T| < sqrt(degrees) tan(angle)), by the finite series for whole degrees. */
static double central_probability(uint64_t degrees, double angle)
{
    const bool odd = degrees % 2 == 1;
    double term = odd ? cos(angle) : 1;
    double sum = 0;

    for (uint64_t k = odd ? 3 : 2; k <= degrees; k += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(k - 1) / (double)k;
    }
    return odd ? (angle + sin(angle) * sum) * 2 / M_PI : sin(angle) * sum;
}

/* The z for which P(|Z| < z) is the confidence. */
static double normal_point(double confidence)
{
    double z = 0;

    for (int bit = 3; bit > -53; bit--)
        if (erfc((z + ldexp(1, bit)) / M_SQRT2) > 1 - confidence)
            z += ldexp(1, bit);
    return z;
}

static double student_point(uint64_t degrees, double confidence)
{
    const double n = (double)degrees;
    double angle = 0;

    if (degrees > LARGE_SAMPLE) { /* Fisher's expansion is then good to 1e-4 */
        const double z = normal_point(confidence);

        return z + (pow(z, 3) + z) / (4 * n) +
               (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * n * n);
    }
    for (int bit = 2; bit < 44; bit++)
        if (central_probability(degrees, angle + ldexp(M_PI, -bit)) <
            confidence)
            angle += ldexp(M_PI, -bit);
    return sqrt(n) * tan(angle);
}

ts_interval ts_tally_interval(const ts_tally *tally, double confidence)
{
    /* A gauge's values are not independent observations. */
    if (tally->count < 2 || tally->timed || !(confidence > 0 && confidence < 1))
        return (ts_interval){tally->count ? tally->mean : NAN, NAN, NAN};

    const double margin = student_point(tally->count - 1, confidence) *
                          sqrt(ts_tally_variance(tally) / (double)tally->count);
    return (ts_interval){tally->mean, tally->mean - margin,
                         tally->mean + margin};
}
