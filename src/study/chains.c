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

#include <stdlib.h>

/* The table of how far a taxi can get in a plane: its size, and its step. */
enum { RANGES = 1024, EFFORT_STEP = 16 };

/* Offers are kept by the minute, so an errand can skip the later ones. */
enum { AGES = 64 };

/* Drop-offs are numbered from 1 in time order, so that 0 is none. */
struct dropoff {
    double time, speed;
    double next_hour;
    double pace; /* at most this many steps of effort a second, for an hour */
    struct spot spot;
    uint32_t errand;
};

/* A copy of an errand's drop-off, since searches scan these in bulk. */
struct offer {
    struct dropoff dropoff;
    uint32_t holder;
};

struct offers {
    struct offer *items;
    size_t count, capacity;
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
    uint32_t *taken;   /* its drop-off, while it is open */
    uint32_t *untried; /* the latest drop-off that it has yet to look at */
    uint32_t *rival;   /* in a search, the errand that wants its drop-off */

    struct list open; /* errands that a path may still pass through */
    /* Of those, in the current search. */
    struct list reached;
    struct offers passed_over[AGES];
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
            travel->model->is_plane ? range * range : INFINITY;
    }
}

static inline bool can_serve(const struct matching *matching,
                             const struct dropoff *dropoff, uint32_t index)
{
    const struct travel *travel = matching->travel;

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

    while (number > 0 &&
           !can_serve(matching, &matching->dropoffs[number], errand))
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

/* By how long a time is before the errand that the search is for. */
static struct offers *offers_at(struct matching *matching, double time)
{
    const double age =
        matching->errands[matching->reached.items[0]].start - time;

    return &matching->passed_over[(size_t)clamp(age / MINUTE, 0, AGES - 1)];
}

static void pass_over(struct matching *matching, struct offer offer)
{
    struct offers *offers = offers_at(matching, offer.dropoff.time);

    RESERVE(offers->items, offers->capacity, offers->count + 1);
    offers->items[offers->count++] = offer;
}

static bool try_offers(struct matching *matching, struct offers *offers,
                       uint32_t rival)
{
    for (size_t i = offers->count; i-- > 0;) {
        if (!can_serve(matching, &offers->items[i].dropoff, rival))
            continue;
        if (reach(matching, offers->items[i].holder, rival))
            return true;
        offers->items[i] = offers->items[--offers->count];
    }
    return false;
}

/* Lets the errands reached from position `first` on try those passed over. */
static bool look_back(struct matching *matching, uint32_t first)
{
    for (uint32_t at = first; at < matching->reached.count; at++) {
        const uint32_t rival = matching->reached.items[at];

        for (struct offers *offers =
                 offers_at(matching, matching->errands[rival].start);
             offers < matching->passed_over + AGES; offers++)
            if (try_offers(matching, offers, rival))
                return true;
    }
    return false;
}

static uint32_t find_rival(const struct matching *matching,
                           const struct dropoff *dropoff)
{
    for (uint32_t i = 0; i < matching->reached.count; i++)
        if (can_serve(matching, dropoff, matching->reached.items[i]))
            return matching->reached.items[i];
    return NO_INDEX;
}

/* After a failed search, only the errands that it passed over stay open. */
static void keep_open(struct matching *matching)
{
    struct list *open = &matching->open;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < matching->reached.count; i++)
        matching->taken[matching->reached.items[i]] = 0;
    for (uint32_t i = 0; i < open->count; i++)
        if (matching->taken[open->items[i]] != 0)
            open->items[kept++] = open->items[i];
    open->count = kept;
}

static bool augment(struct matching *matching, uint32_t newcomer)
{
    struct list *open = &matching->open;

    matching->reached.count = 0;
    if (reach(matching, newcomer, NO_INDEX))
        return true;
    for (size_t age = 0; age < AGES; age++)
        matching->passed_over[age].count = 0;
    for (uint32_t i = open->count; i-- > 0;) {
        const uint32_t errand = open->items[i];
        const struct dropoff *dropoff =
            &matching->dropoffs[matching->taken[errand]];
        const uint32_t rival = find_rival(matching, dropoff);

        if (rival == NO_INDEX)
            pass_over(matching, (struct offer){*dropoff, errand});
        else if (reach(matching, errand, rival) ||
                 look_back(matching, matching->reached.count - 1))
            return true;
    }
    keep_open(matching);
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
    uint32_t **arrays[] = {&matching.earlier,    &matching.taken,
                           &matching.untried,    &matching.rival,
                           &matching.open.items, &matching.reached.items};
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
    for (size_t age = 0; age < AGES; age++)
        free(matching.passed_over[age].items);
    free(matching.dropoffs);
    return taxis;
}
