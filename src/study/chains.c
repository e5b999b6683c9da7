/*
 * Each errand either takes the taxi that an earlier one frees, or needs a new
 * taxi. So the fewest taxis are the errands less a maximum matching of errands
 * to drop-offs. Errands are added in time order, each by an augmenting path if
 * it has one, which keeps the matching maximum.
 *
 * Nearly every old drop-off can reach a new errand, so pairs are tested only on
 * demand, and three things keep the tests few. A drop-off never becomes free
 * again, so an errand looks at each free one once in its life. Free drop-offs
 * are mostly recent, so a search tries the latest errands first. And no later
 * path can pass through what a failed search has reached, so that is dropped.
 */
#include "config.h"

#include "study/chains.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "travel/plane.h"

#include <stdlib.h>

/* The table of how far a taxi can get in a plane: its size, and its step. */
enum { RANGES = 1024, EFFORT_STEP = 16 };

/* Drop-offs are numbered from 1 in time order, so that 0 is none. */
struct dropoff {
    double time, speed;
    double next_hour;
    double pace; /* at most this many steps of effort a second, for an hour */
    struct spot spot;
    uint32_t errand;
};

struct list {
    uint32_t *items, count;
};

struct matching {
    const struct travel *travel;
    const struct errand *errands;
    struct dropoff *dropoffs;
    double ranges[RANGES]; /* squared; infinite if there is no plane */
    uint32_t *earlier; /* by drop-off: itself if free, else an earlier one */

    /* By errand. */
    uint32_t *taken;   /* its drop-off */
    uint32_t *untried; /* the latest drop-off that it has yet to look at */
    uint32_t *rival;   /* in a search, the errand that wants its drop-off */

    struct list open; /* errands that a path may still pass through */
    struct list reached, passed_over; /* of those, in the current search */
};

/* A taxi may wait for a quicker hour before it sets off. */
static bool arrives_by_waiting(const struct travel *travel,
                               const struct dropoff *dropoff, double effort,
                               double deadline)
{
    for (int i = 0; i < HOURS_A_DAY; i++) {
        const double start = dropoff->next_hour + i * HOUR;

        if (start >= deadline)
            break;
        if (start + effort / travel_speed(travel, start) <= deadline)
            return true;
    }
    return false;
}

/* Most pairs that are tested fail, and this spares them the travel model. */
static inline bool is_out_of_range(const struct matching *matching,
                                   const struct dropoff *dropoff,
                                   const struct errand *errand)
{
    const double slack = errand->start - dropoff->time;
    const double steps = slack * dropoff->pace;
    const double x = errand->origin.point.x - dropoff->spot.point.x;
    const double y = errand->origin.point.y - dropoff->spot.point.y;

    return slack <= HOUR && steps < RANGES &&
           x * x + y * y > matching->ranges[(int)steps];
}

static void chart_ranges(struct matching *matching)
{
    const struct travel *travel = matching->travel;

    for (int i = 0; i < RANGES; i++) {
        /* Half a step more allows for rounding. */
        const double range =
            curve_length(&travel->curve, (i + 1.5) * EFFORT_STEP);

        matching->ranges[i] =
            travel->model->drive == plane_drive ? range * range : INFINITY;
    }
}

static inline bool can_serve(const struct matching *matching, uint32_t number,
                             uint32_t index)
{
    const struct travel *travel = matching->travel;
    const struct dropoff *dropoff = &matching->dropoffs[number];
    const struct errand *errand = &matching->errands[index];

    /* Rides of no length at one instant must not follow each other round. */
    if (dropoff->time > errand->start || dropoff->errand >= index ||
        is_out_of_range(matching, dropoff, errand))
        return false;

    const double drive =
        travel->model
            ->drive(travel, &dropoff->spot, &errand->origin, dropoff->speed)
            .seconds;
    return dropoff->time + drive <= errand->start ||
           (dropoff->next_hour < errand->start &&
            arrives_by_waiting(travel, dropoff, drive * dropoff->speed,
                               errand->start));
}

static inline uint32_t latest_free(uint32_t earlier[], uint32_t number)
{
    while (earlier[number] != number) {
        earlier[number] = earlier[earlier[number]];
        number = earlier[number];
    }
    return number;
}

/* Takes the latest that will do, since an older one can serve more others. */
static uint32_t take_free_dropoff(struct matching *matching, uint32_t errand)
{
    uint32_t number = latest_free(matching->earlier, matching->untried[errand]);

    while (number > 0 && !can_serve(matching, number, errand))
        number = latest_free(matching->earlier, number - 1);
    matching->untried[errand] = number;
    if (number > 0)
        matching->earlier[number] = number - 1;
    return number;
}

/* Ends the search if the errand can trade its drop-off for a free one. */
static bool reach(struct matching *matching, uint32_t errand, uint32_t rival)
{
    uint32_t dropoff = take_free_dropoff(matching, errand);

    matching->rival[errand] = rival;
    matching->reached.items[matching->reached.count++] = errand;
    if (dropoff == 0)
        return false;
    for (; errand != NO_INDEX; errand = matching->rival[errand]) {
        const uint32_t given_up = matching->taken[errand];

        matching->taken[errand] = dropoff;
        dropoff = given_up;
    }
    return true;
}

/* Lets the errands reached from position `first` on try those passed over. */
static bool look_back(struct matching *matching, uint32_t first)
{
    struct list *passed = &matching->passed_over;

    for (uint32_t at = first; at < matching->reached.count; at++) {
        const uint32_t rival = matching->reached.items[at];
        uint32_t kept = 0;

        for (uint32_t i = 0; i < passed->count; i++) {
            const uint32_t errand = passed->items[i];

            if (!can_serve(matching, matching->taken[errand], rival))
                passed->items[kept++] = errand;
            else if (reach(matching, errand, rival))
                return true;
        }
        passed->count = kept;
    }
    return false;
}

static uint32_t find_rival(const struct matching *matching, uint32_t errand)
{
    for (uint32_t i = 0; i < matching->reached.count; i++)
        if (can_serve(matching, matching->taken[errand],
                      matching->reached.items[i]))
            return matching->reached.items[i];
    return NO_INDEX;
}

static bool augment(struct matching *matching, uint32_t newcomer)
{
    struct list *open = &matching->open;
    struct list *passed = &matching->passed_over;

    matching->reached.count = passed->count = 0;
    if (reach(matching, newcomer, NO_INDEX))
        return true;
    for (uint32_t i = open->count; i-- > 0;) {
        const uint32_t errand = open->items[i];
        const uint32_t rival = find_rival(matching, errand);

        if (rival == NO_INDEX)
            passed->items[passed->count++] = errand;
        else if (reach(matching, errand, rival) ||
                 look_back(matching, matching->reached.count - 1))
            return true;
    }
    open->count = 0;
    for (uint32_t i = passed->count; i-- > 0;)
        open->items[open->count++] = passed->items[i];
    return false;
}

static struct dropoff *list_dropoffs(const struct travel *travel,
                                     const struct errand errands[],
                                     uint32_t count)
{
    struct keyed *order = allocate(count + 1U, sizeof *order);
    struct dropoff *dropoffs = allocate(count + 1U, sizeof *dropoffs);

    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct keyed){errands[i].end, i};
    qsort(order, count, sizeof *order, compare_keyed);
    for (uint32_t i = 0; i < count; i++) {
        const double time = order[i].key;
        const double speed = travel_speed(travel, time);

        dropoffs[i + 1] = (struct dropoff){
            .time = time,
            .speed = speed,
            .next_hour = (floor(time / HOUR) + 1) * HOUR,
            .pace =
                larger(speed, travel_speed(travel, time + HOUR)) / EFFORT_STEP,
            .spot = errands[order[i].value].dest,
            .errand = (uint32_t)order[i].value};
    }
    free(order);
    return dropoffs;
}

uint32_t fewest_chains(const struct travel *travel,
                       const struct errand errands[], uint32_t count,
                       uint32_t so_far[], struct progress *progress)
{
    struct matching matching = {.travel = travel,
                                .errands = errands,
                                .dropoffs =
                                    list_dropoffs(travel, errands, count)};
    uint32_t **arrays[] = {&matching.earlier,          &matching.taken,
                           &matching.untried,          &matching.rival,
                           &matching.open.items,       &matching.reached.items,
                           &matching.passed_over.items};
    uint32_t ended = 0;
    uint32_t taxis = 0;

    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        *arrays[i] = allocate(count + 1U, sizeof **arrays[i]);
    chart_ranges(&matching);
    progress_begin(progress, "matching", count);
    for (uint32_t i = 0; i < count; i++) {
        while (ended < count &&
               matching.dropoffs[ended + 1].time <= errands[i].start) {
            ended++;
            matching.earlier[ended] = ended;
        }
        matching.untried[i] = ended;
        if (augment(&matching, i))
            matching.open.items[matching.open.count++] = i;
        else
            taxis++;
        so_far[i] = taxis;
        if (progress)
            progress->done++;
    }
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(*arrays[i]);
    free(matching.dropoffs);
    return taxis;
}
