/* Which settings of a list get a curve, the same in every chart. */
#include "config.h"

#include "output/report/report.h"

static bool falls_short(const struct findings *findings, size_t variant)
{
    return findings->sizings && !findings->sizings[variant].reached;
}

struct drawn choose_drawn(const struct findings *findings)
{
    const size_t all = grid_size(findings->grid);
    struct drawn drawn = {0};
    size_t spare = SERIES_INKS;

    for (size_t i = 0; i < all && spare > 0; i++)
        spare -= !falls_short(findings, i);
    for (size_t i = 0; i < all && drawn.count < SERIES_INKS; i++) {
        if (falls_short(findings, i) && spare == 0)
            continue;
        spare -= falls_short(findings, i);
        drawn.variants[drawn.count++] = i;
    }
    return drawn;
}
