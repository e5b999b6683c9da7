#include "config.h"

#include "input/swaps.h"

#include "base/memory.h"
#include "input/cleaning.h"

#include <stdlib.h>

enum { SAMPLE_SIZE = 1000, ENOUGH = 50 };
#define NEAR_A_MAP 50e3 /* metres */

struct point as_given(const struct demand *demand, struct place place)
{
    return (struct point){place.x / demand->steps_per_unit,
                          place.y / demand->steps_per_unit};
}

double gap_between(const struct demand *demand, struct point a, struct point b)
{
    if (demand->place_kind != LAT_LON)
        return distance(a, b);
    return hypot(remainder(a.x - b.x, 360) * cos((a.y + b.y) * (PI / 360)),
                 a.y - b.y) *
           (EARTH_RADIUS * PI / 180);
}

struct point swapped(struct point point)
{
    return (struct point){point.y, point.x};
}

bool fail_swapped(const struct demand *demand, int first_end, int last_end,
                  const char *sign, struct failure *failure)
{
    const int part = demand->place_kind == LAT_LON ? PART_LAT : PART_X;
    char *choices = NULL;

    for (int role = first_end + part; role <= last_end + part;
         role += PLACE_PARTS)
        append_text(&choices, "%s%s=%s,%s=%s", choices ? "," : "",
                    role_names[role], column_for(demand, role + 1),
                    role_names[role + 1], column_for(demand, role));
    if (strcmp(column_for(demand, first_end + part),
               column_for(demand, first_end + part + 1)) == 0)
        record_failure(
            failure,
            "%s: the two numbers in %s look swapped; WKT has longitude first",
            demand->origins[0].file, column_for(demand, first_end + part));
    else
        record_failure(failure,
                       "%s: %s and %s look swapped, as %s.\n"
                       "If so, give --column '%s'.",
                       demand->origins[0].file,
                       column_for(demand, first_end + part),
                       column_for(demand, first_end + part + 1), sign, choices);
    free(choices);
    return false;
}

/* How far apart the middle half of some ratios lie, as a logarithm. */
static double spread_of(double ratios[], size_t count)
{
    return log(quantile(ratios, count, 0.75) / quantile(ratios, count, 0.25));
}

/* A degree east is shorter than one north, so a swap bends the lengths. */
bool check_shape(const struct demand *demand, struct failure *failure)
{
    double given[SAMPLE_SIZE];
    double turned[SAMPLE_SIZE];
    size_t count = 0;

    for (size_t i = 0; i < demand->count;
         i += demand->count / SAMPLE_SIZE + 1) {
        const struct trip *trip = &demand->trips[i];
        const struct point from = as_given(demand, trip->origin);
        const struct point to = as_given(demand, trip->dest);
        const double recorded = row_value(&demand->distances, trip->row);

        if (!is_known(trip->origin) || !is_known(trip->dest) ||
            !(recorded > 0) || gap_between(demand, from, to) == 0)
            continue;
        given[count] = recorded / gap_between(demand, from, to);
        turned[count++] =
            recorded / gap_between(demand, swapped(from), swapped(to));
    }
    if (count < ENOUGH || demand->options.table.columns[ROLE_ORIGIN + PART_LAT])
        return true;

    const double spread = spread_of(given, count);
    return spread < 0.1 || spread_of(turned, count) > spread / 2 ||
           fail_swapped(demand, ROLE_ORIGIN, ROLE_DEST,
                        "the recorded distances fit far better so (else give "
                        "--column distance=none)",
                        failure);
}

static bool is_near(const struct demand *demand, struct box map,
                    struct point point)
{
    const struct point edge = {clamp(point.x, map.low.x, map.high.x),
                               clamp(point.y, map.low.y, map.high.y)};

    return gap_between(demand, point, edge) < NEAR_A_MAP;
}

bool demand_check_map(const struct demand *demand, struct box map,
                      const char *name, struct failure *failure)
{
    if (demand->place_kind != LAT_LON || isinf(map.low.x))
        return true;

    const struct point middle = unproject(&demand->projection, demand->middle);
    if (is_near(demand, map, middle) || !is_near(demand, map, swapped(middle)))
        return true;

    char *sign = format_text(
        "only then do the trips lie on %s (or else its own are)", name);
    fail_swapped(demand, ROLE_ORIGIN, ROLE_DEST, sign, failure);
    free(sign);
    return false;
}
