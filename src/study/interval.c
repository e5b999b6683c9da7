#include "config.h"

#include "study/interval.h"

#include "base/geo.h"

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
    return odd ? (angle + sin(angle) * sum) * 2 / PI : sin(angle) * sum;
}

double student_t(uint64_t degrees)
{
    const double z = 1.959963984540054;
    const double n = (double)degrees;
    double angle = 0;

    if (degrees > LARGE_SAMPLE) /* Fisher's expansion is then good to 1e-5 */
        return z + (pow(z, 3) + z) / (4 * n) +
               (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * n * n);
    for (int bit = 2; bit < 44; bit++)
        if (central_probability(degrees, angle + ldexp(PI, -bit)) < 0.95)
            angle += ldexp(PI, -bit);
    return sqrt(n) * tan(angle);
}

struct estimate estimate_of(const ts_tally *tally)
{
    if (tally->count < 2)
        return (struct estimate){tally->count ? tally->mean : NAN, NAN, NAN};

    const double margin = student_t(tally->count - 1) *
                          sqrt(ts_tally_variance(tally) / (double)tally->count);
    return (struct estimate){tally->mean, tally->mean - margin,
                             tally->mean + margin};
}
