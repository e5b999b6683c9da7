#include "config.h"

#include "study/ranges.h"

#include <stdlib.h>

enum { MOST_LEAPS = 5 };

/* One more than the largest size that surely misses the target. */
static uint32_t fewest_possible(struct size_search *search, uint32_t answer)
{
    const struct settings *target = &search->task.variant;
    uint32_t lowest = answer;

    for (size_t i = search->trial_count; i-- > 0;) {
        const struct trial *trial = &search->trials[i];

        if (trial->stage == STAGE_BRACKET || trial->taxis >= answer)
            continue;
        if (surely_fails(trial, target))
            return trial->taxis + 1;
        lowest = trial->taxis;
    }
    for (uint32_t step = step_of(lowest, RESOLUTION); lowest > 1; step *= 2) {
        lowest = within_limit(search, (double)lowest - step);

        const struct trial trial = try_size(search, lowest);
        if (surely_fails(&trial, target))
            return lowest + 1;
    }
    return 1;
}

/* A search in which empty drives take `doubt` more, as a share. */
static struct size_search search_if(const struct size_search *search,
                                    double doubt)
{
    struct size_search other = {.study = search->study,
                                .task = search->task,
                                .limit = search->limit,
                                .runs = search->runs};

    other.task.variant.values[SETTING_EMPTY_TIME] *= 1 + doubt;
    other.task.wants_no_ranges = true;
    return other;
}

/* Its answer, or NaN. */
static double size_if(const struct size_search *search, double doubt,
                      uint32_t answer)
{
    struct size_search other = search_if(search, doubt);
    const double near = answer * (1 + doubt / 10);
    const double far = answer * (1 + doubt * 0.6);
    const uint32_t taxis = resolve_size(
        &other, guess_size(&other, smaller(near, far), larger(near, far)));

    free(other.trials);
    if (taxis == 0)
        return NAN;
    return taxis;
}

static const double doubts[PAIR] = {-TRAVEL_DOUBT, TRAVEL_DOUBT};

/* The search for one end of the range, by the secant method. */
struct end {
    struct reading last;
    double fall, crossing;
    bool is_settled;
};

static void leap(struct end *end, struct reading reading, double noise)
{
    const double apart = log(reading.taxis / end->last.taxis);
    const double fall = (end->last.shortfall - reading.shortfall) / apart;

    if (fabs(apart) > STRAIGHT_SPAN && fall > 0)
        end->fall = fall;
    end->last = reading;
    end->crossing = crossing_from(reading, end->fall);
    end->is_settled =
        fabs(log(end->crossing / reading.taxis)) <= RESOLUTION + noise;
}

/* Starts along the line's slope. An end that does not settle is NaN. */
static void leap_to_ends(const struct size_search *search,
                         const struct service_line *line, double sizes[PAIR])
{
    struct end ends[PAIR];

    for (size_t i = 0; i < PAIR; i++)
        ends[i] =
            (struct end){.last = {NAN, NAN},
                         .fall = line->fall,
                         .crossing = line->crossing * (1 + doubts[i] / 3)};
    for (size_t round = 0; round < MOST_LEAPS; round++) {
        struct end *open[PAIR];
        struct run runs[PAIR];
        struct trial trials[PAIR];
        size_t count = 0;

        for (size_t i = 0; i < PAIR; i++) {
            const struct size_search other = search_if(search, doubts[i]);

            if (ends[i].is_settled)
                continue;
            open[count] = &ends[i];
            runs[count++] = run_with(&other, ends[i].crossing, round);
        }
        if (count == 0)
            break;
        try_singly(search, runs, trials, count);
        for (size_t i = 0; i < count; i++)
            leap(open[i], reading_of(search, &trials[i]), line->noise);
    }
    for (size_t i = 0; i < PAIR; i++)
        sizes[i] =
            ends[i].is_settled
                ? ceil(ends[i].crossing * (1 + headroom(&search->task, line)))
                : NAN;
}

/* Service bends a little, which the line's own interval does not allow for. */
static uint32_t fewest_by(const struct size_search *search,
                          const struct service_line *line)
{
    return within_limit(
        search, ceil(line->crossing * exp(-line->doubt - RESOLUTION / 2)));
}

void find_ranges(struct size_search *search, struct sizing *sizing,
                 const struct service_line *line)
{
    const uint32_t answer = sizing->final.taxis;
    double ends[PAIR] = {NAN, NAN};

    if (line)
        leap_to_ends(search, line, ends);
    for (size_t i = 0; i < PAIR; i++)
        if (isnan(ends[i]))
            ends[i] = size_if(search, doubts[i], answer);
    sizing->optimistic = ends[0] > answer ? answer : ends[0];
    sizing->pessimistic = ends[1] < answer ? answer : ends[1];
    sizing->fewest =
        line ? fewest_by(search, line) : fewest_possible(search, answer);
}
