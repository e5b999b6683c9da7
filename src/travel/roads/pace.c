/*
 * The most probable factors, if their logs are normal and the log of a ride's
 * error has Student's distribution, whose long tails discount odd rides. Each
 * step of Gauss and Newton's method is solved by conjugate gradients.
 */
#include "config.h"

#include "travel/roads/pace.h"

#include "base/keymap.h"
#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 2, ITERATIONS = 12, DEGREES_OF_FREEDOM = 4, BEARINGS = 8 };
/* The factors that belong to no stretch come first. */
enum { OVERHEAD = HOURS_A_DAY, FIRST_OF_STRETCHES };

#define DISTRICT_METRES 2000
#define BLOCK_METRES 500
#define USUAL_OVERHEAD 20.0 /* seconds */
#define LEAST_NOISE 0.03
#define LONGEST_STEP 1.0
#define MOST_SLOWDOWN 1000.0 /* from free flow, or the reverse */

/* How far each kind of log is expected to lie from 0. */
static const double deviations[LEVELS] = {
    [LEVEL_CITY] = 10,     [LEVEL_CLASS] = 0.3, [LEVEL_DISTRICT] = 0.2,
    [LEVEL_BEARING] = 0.2, [LEVEL_BLOCK] = 0.2, [LEVEL_STREET] = 0.2,
    [LEVEL_LINK] = 0.2};
#define HOUR_DEVIATION 0.3
#define OVERHEAD_DEVIATION 1.0
#define NO_DEVIATION 1e-6

static uint32_t number_square(struct keymap *squares, struct point point,
                              double side)
{
    return keymap_add(squares, square_key(square_at(point, side)));
}

static uint32_t bearing_of(struct point from, struct point to)
{
    const double turns = atan2(to.y - from.y, to.x - from.x) / (2 * PI);

    return (uint32_t)lround(BEARINGS * (turns + 1)) % BEARINGS;
}

/* Numbers each level's factors from 0, and counts them. */
static void number_factors(struct paces *paces, uint32_t counts[LEVELS])
{
    const struct roadmap *roadmap = paces->roadmap;
    struct keymap districts = {0};
    struct keymap blocks = {0};

    for (size_t i = 0; i < roadmap->count; i++) {
        const struct stretch *stretch = &roadmap->stretches[i];
        const struct point point = roadmap->points[stretch->from];
        uint32_t *factors = paces->factors_of[i];

        factors[LEVEL_CLASS] = stretch->rules.class;
        factors[LEVEL_DISTRICT] =
            number_square(&districts, point, DISTRICT_METRES);
        factors[LEVEL_BEARING] =
            BEARINGS * factors[LEVEL_DISTRICT] +
            bearing_of(point, roadmap->points[stretch->to]);
        factors[LEVEL_BLOCK] = number_square(&blocks, point, BLOCK_METRES);
        factors[LEVEL_STREET] = stretch->street;
        factors[LEVEL_LINK] = stretch->link;
        for (enum level level = 0; level < LEVELS; level++)
            if (counts[level] <= factors[level])
                counts[level] = factors[level] + 1;
    }
    free(districts.slots);
    free(blocks.slots);
}

static inline double sum_of_levels(const struct paces *paces, size_t stretch,
                                   const double values[])
{
    double sum = 0;

    for (enum level level = 0; level < LEVELS; level++)
        sum += values[paces->factors_of[stretch][level]];
    return sum;
}

static void update_times(struct paces *paces)
{
    for (size_t i = 0; i < paces->roadmap->count; i++) {
        const struct stretch *stretch = &paces->roadmap->stretches[i];

        paces->seconds[i] = stretch->metres / stretch->rules.speed *
                            clamp(exp(sum_of_levels(paces, i, paces->logs)),
                                  1 / MOST_SLOWDOWN, MOST_SLOWDOWN);
    }
    paces->overhead = USUAL_OVERHEAD * exp(paces->logs[OVERHEAD]);
}

static void add_factors(struct paces *paces, size_t count, double deviation)
{
    paces->stiffness = reallocate(paces->stiffness, paces->factor_count + count,
                                  sizeof *paces->stiffness);
    for (size_t i = 0; i < count; i++)
        paces->stiffness[paces->factor_count++] = 1 / (deviation * deviation);
}

void paces_init(struct paces *paces, const struct roadmap *roadmap,
                bool ends_are_known)
{
    uint32_t counts[LEVELS] = {0};

    *paces = (struct paces){
        .roadmap = roadmap,
        .seconds = allocate(roadmap->count, sizeof *paces->seconds),
        .factors_of = allocate(roadmap->count, sizeof *paces->factors_of)};
    number_factors(paces, counts);
    add_factors(paces, HOURS_A_DAY, HOUR_DEVIATION);
    add_factors(paces, 1, ends_are_known ? OVERHEAD_DEVIATION : NO_DEVIATION);
    for (enum level level = 0; level < LEVELS; level++) {
        for (size_t i = 0; i < roadmap->count; i++)
            paces->factors_of[i][level] += (uint32_t)paces->factor_count;
        add_factors(paces, counts[level], deviations[level]);
    }
    paces->logs = allocate(paces->factor_count, sizeof *paces->logs);
    update_times(paces);
}

void paces_free(struct paces *paces)
{
    free(paces->seconds);
    free(paces->factors_of);
    free(paces->logs);
    free(paces->stiffness);
}

/* The problem, made linear about the present estimates. */
struct linear {
    struct paces *paces;
    const struct routes *routes;
    double *times;  /* by ride, before the hour's factor */
    double *errors; /* logs of recorded over modelled */
    double *trust;  /* each error's weight */
    double *by_ride, *by_stretch;
};

static inline double along_route(const struct routes *routes, size_t ride,
                                 const double values[])
{
    double sum = 0;

    for (size_t i = routes->first[ride]; i < routes->first[ride + 1]; i++)
        sum += values[routes->stretches[i]];
    return sum;
}

static void measure_errors(struct linear *linear)
{
    const struct paces *paces = linear->paces;

    for (size_t i = 0; i < linear->routes->count; i++) {
        const struct road_ride *ride = &linear->routes->rides[i];

        linear->times[i] =
            paces->overhead + along_route(linear->routes, i, paces->seconds);
        linear->errors[i] =
            log(ride->seconds / linear->times[i]) - paces->logs[ride->hour];
    }
}

static void weigh_errors(struct linear *linear)
{
    const double normal_over_median = 1.4826;
    const size_t count = linear->routes->count;

    for (size_t i = 0; i < count; i++)
        linear->by_ride[i] = fabs(linear->errors[i]);

    const double noise = larger(
        normal_over_median * median(linear->by_ride, count), LEAST_NOISE);
    for (size_t i = 0; i < count; i++)
        linear->trust[i] =
            (DEGREES_OF_FREEDOM + 1) / (DEGREES_OF_FREEDOM * noise * noise +
                                        linear->errors[i] * linear->errors[i]);
}

/* How a small change of the logs changes the log of each ride, in `by_ride`. */
static void push_forward(struct linear *linear, const double change[])
{
    const struct paces *paces = linear->paces;
    const struct routes *routes = linear->routes;

    for (size_t i = 0; i < paces->roadmap->count; i++)
        linear->by_stretch[i] =
            paces->seconds[i] * sum_of_levels(paces, i, change);
    for (size_t i = 0; i < routes->count; i++)
        linear->by_ride[i] = change[routes->rides[i].hour] +
                             (paces->overhead * change[OVERHEAD] +
                              along_route(routes, i, linear->by_stretch)) /
                                 linear->times[i];
}

/* The transpose: adds each ride's trusted amount to the factors behind it. */
static void pull_back(struct linear *linear, const double amounts[],
                      double sums[])
{
    const struct paces *paces = linear->paces;
    const struct routes *routes = linear->routes;
    double *by_stretch = linear->by_stretch;

    memset(by_stretch, 0, paces->roadmap->count * sizeof *by_stretch);
    for (size_t i = 0; i < routes->count; i++) {
        const double amount = amounts[i] * linear->trust[i];
        const double each_second = amount / linear->times[i];

        sums[routes->rides[i].hour] += amount;
        sums[OVERHEAD] += each_second * paces->overhead;
        for (size_t j = routes->first[i]; j < routes->first[i + 1]; j++)
            by_stretch[routes->stretches[j]] += each_second;
    }
    for (size_t i = 0; i < paces->roadmap->count; i++)
        for (enum level level = 0; level < LEVELS && by_stretch[i] != 0;
             level++)
            sums[paces->factors_of[i][level]] +=
                by_stretch[i] * paces->seconds[i];
}

/* Adds the square of each factor's share in a ride, times its trust. */
static void add_curvature(const struct linear *linear, size_t ride,
                          double shares[], double curvature[])
{
    const struct paces *paces = linear->paces;
    const struct routes *routes = linear->routes;
    const uint32_t *begin = routes->stretches + routes->first[ride];
    const uint32_t *end = routes->stretches + routes->first[ride + 1];
    const double trust = linear->trust[ride];
    const double overhead = paces->overhead / linear->times[ride];

    curvature[routes->rides[ride].hour] += trust;
    curvature[OVERHEAD] += trust * overhead * overhead;
    for (const uint32_t *stretch = begin; stretch < end; stretch++) {
        const double share = paces->seconds[*stretch] / linear->times[ride];

        for (enum level level = 0; level < LEVELS; level++)
            shares[paces->factors_of[*stretch][level]] += share;
    }
    for (const uint32_t *stretch = begin; stretch < end; stretch++)
        for (enum level level = 0; level < LEVELS; level++) {
            const uint32_t factor = paces->factors_of[*stretch][level];

            curvature[factor] += trust * shares[factor] * shares[factor];
            shares[factor] = 0;
        }
}

/* The diagonal of the equations, by which they are scaled. To be freed. */
static double *curvatures(const struct linear *linear)
{
    const size_t count = linear->paces->factor_count;
    double *curvature = allocate(count, sizeof *curvature);
    double *shares = allocate(count, sizeof *shares);

    memcpy(curvature, linear->paces->stiffness, count * sizeof *curvature);
    for (size_t i = 0; i < linear->routes->count; i++)
        add_curvature(linear, i, shares, curvature);
    free(shares);
    return curvature;
}

static void take_step(struct linear *linear, const double curvature[])
{
    struct paces *paces = linear->paces;
    const size_t count = paces->factor_count;
    double *step = allocate(4 * count, sizeof *step);
    double *residual = step + count;
    double *direction = residual + count;
    double *effect = direction + count;
    double last_size = INFINITY;

    for (size_t i = 0; i < count; i++)
        residual[i] = -paces->stiffness[i] * paces->logs[i];
    pull_back(linear, linear->errors, residual);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        double size = 0;
        double bend = 0;

        for (size_t i = 0; i < count; i++)
            size += residual[i] * residual[i] / curvature[i];
        if (size < 1e-9)
            break;
        for (size_t i = 0; i < count; i++) {
            direction[i] =
                residual[i] / curvature[i] + size / last_size * direction[i];
            effect[i] = paces->stiffness[i] * direction[i];
        }
        push_forward(linear, direction);
        pull_back(linear, linear->by_ride, effect);
        for (size_t i = 0; i < count; i++)
            bend += direction[i] * effect[i];
        for (size_t i = 0; i < count; i++) {
            step[i] += size / bend * direction[i];
            residual[i] -= size / bend * effect[i];
        }
        last_size = size;
    }
    for (size_t i = 0; i < count; i++)
        paces->logs[i] += clamp(step[i], -LONGEST_STEP, LONGEST_STEP);
    free(step);
}

void paces_fit(struct paces *paces, const struct routes *routes)
{
    const size_t rides = routes->count;
    double *columns =
        allocate(4 * rides + paces->roadmap->count, sizeof *columns);
    struct linear linear = {.paces = paces,
                            .routes = routes,
                            .times = columns,
                            .errors = columns + rides,
                            .trust = columns + 2 * rides,
                            .by_ride = columns + 3 * rides,
                            .by_stretch = columns + 4 * rides};
    double *curvature = NULL;

    /* Free flow may be far from the truth, and a step is only a short one. */
    measure_errors(&linear);
    paces->logs[FIRST_OF_STRETCHES] += median(linear.errors, rides);
    update_times(paces);
    for (int step = 0; step < STEPS; step++) {
        measure_errors(&linear);
        weigh_errors(&linear);
        if (!curvature)
            curvature = curvatures(&linear);
        take_step(&linear, curvature);
        update_times(paces);
    }
    free(curvature);
    free(columns);
}
