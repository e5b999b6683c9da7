/* Every rider's taxi and wait, against a dispatcher that tries them all. */
#include "world.h"

#include "base/memory.h"
#include "travel/locator.h"

#include <stdlib.h>

struct cab {
    struct place place;
    double free_at; /* or the start of its shift */
    bool idle;
    size_t idle_since; /* in turns, so that ties are settled */
};

struct reference {
    const struct world *world;
    struct settings settings;
    struct cab *cabs;
    uint32_t *taxi_of; /* from 1 */
    double *wait_of;
    size_t arrived, turns;
};

static double drive(const struct reference *reference, struct place from,
                    struct place to)
{
    const struct world *world = reference->world;

    return drive_between(world, &reference->settings, spot_of(world, from),
                         spot_of(world, to), 0);
}

/* Assigns the best allowed pair among some riders and some taxis. */
static void assign_best(struct reference *reference, double now,
                        size_t first_rider, size_t first_cab, size_t cab_end)
{
    const struct trip *trips = reference->world->demand.trips;
    const bool fifo = reference->settings.values[SETTING_DISPATCH] == FIFO;
    double best = INFINITY;
    size_t best_rider = 0;
    size_t best_cab = 0;

    for (size_t r = first_rider; r < reference->arrived; r++)
        for (size_t c = first_cab; c < cab_end && !reference->taxi_of[r]; c++) {
            const struct cab *cab = &reference->cabs[c];
            const double time = drive(reference, cab->place, trips[r].origin);
            const double score = fifo ? (double)(r + cab->idle_since) : time;

            if (cab->idle && now < reference->world->roster.shifts[c].end &&
                isfinite(time) &&
                now + time <=
                    trips[r].time +
                        reference->settings.values[SETTING_PATIENCE] &&
                score < best) {
                best = score;
                best_rider = r;
                best_cab = c;
            }
        }
    if (isinf(best))
        return;

    struct cab *cab = &reference->cabs[best_cab];
    const struct trip *trip = &trips[best_rider];
    const double time = drive(reference, cab->place, trip->origin);
    reference->taxi_of[best_rider] = (uint32_t)best_cab + 1;
    reference->wait_of[best_rider] = now + time - trip->time;
    *cab = (struct cab){
        .place = trip->dest,
        .free_at = now + time +
                   (trip->ride + reference->settings.values[SETTING_BOARDING])};
}

static void dispatch_by_hand(struct reference *reference)
{
    const struct demand *demand = &reference->world->demand;
    const size_t taxis = reference->world->roster.count;

    for (size_t c = 0; c < taxis; c++)
        reference->cabs[c] = (struct cab){
            .place = reference->world->roster.shifts[c].place,
            .free_at =
                fmax(reference->world->roster.shifts[c].start, FIRST_MIDNIGHT)};
    for (;;) {
        const double arrival = reference->arrived < demand->count
                                   ? demand->trips[reference->arrived].time
                                   : INFINITY;
        double freed = INFINITY;
        size_t next = 0;

        for (size_t c = 0; c < taxis; c++)
            if (!reference->cabs[c].idle &&
                reference->cabs[c].free_at < freed) {
                freed = reference->cabs[c].free_at;
                next = c;
            }
        if (isinf(freed) && isinf(arrival))
            return;
        if (freed <= arrival) {
            reference->cabs[next].idle = true;
            reference->cabs[next].idle_since = reference->turns++;
            assign_best(reference, freed, 0, next, next + 1);
        } else {
            assign_best(reference, arrival, reference->arrived++, 0, taxis);
        }
    }
}

START_TEST(agrees_with_brute_force)
{
    struct reference reference = {0};
    struct world *world = random_world(_i % 2 ? ROAD_WORLD : GRID_WORLD,
                                       (uint64_t)_i / 4, &reference.settings);
    const size_t count = world->demand.count;

    reference.world = world;
    reference.settings.values[SETTING_DISPATCH] = _i / 2 % 2 ? FIFO : NEAREST;
    reference.cabs = allocate(world->roster.count, sizeof *reference.cabs);
    reference.taxi_of = allocate(count, sizeof *reference.taxi_of);
    reference.wait_of = allocate(count, sizeof *reference.wait_of);
    dispatch_by_hand(&reference);

    struct recording run = world_run(world, &reference.settings, false);
    ck_assert_uint_eq(run.outcome_count, count);
    for (size_t i = 0; i < count; i++)
        if (run.outcomes[i].taxi != reference.taxi_of[i] ||
            (run.outcomes[i].taxi &&
             run.outcomes[i].wait != reference.wait_of[i]))
            ck_abort_msg("rider %zu: taxi %u after %g, not %u after %g", i,
                         run.outcomes[i].taxi, run.outcomes[i].wait,
                         reference.taxi_of[i], reference.wait_of[i]);
    recording_free(&run);
    free(reference.cabs);
    free(reference.taxi_of);
    free(reference.wait_of);
    world_free(world);
}
END_TEST

/* Where a taxi that could be sent was at a change, or NaN if it could not. */
static struct point free_at(const struct recording *run, uint32_t taxi,
                            size_t moment)
{
    const struct state_change *before = NULL;
    const struct state_change *after = NULL;

    for (size_t i = 0; i < run->change_count && !after; i++)
        if (run->changes[i].taxi == taxi && i < moment)
            before = &run->changes[i];
        else if (run->changes[i].taxi == taxi)
            after = &run->changes[i];
    if (before && before->state == TAXI_IDLE)
        return before->spot.point;
    if (!before || !after || before->state != TAXI_REPOSITION ||
        after->time == before->time)
        return (struct point){NAN, NAN};

    const double done = (run->changes[moment].time - before->time) /
                        (after->time - before->time);
    const struct point from = before->spot.point;
    return (struct point){from.x + done * (after->spot.point.x - from.x),
                          from.y + done * (after->spot.point.y - from.y)};
}

START_TEST(moving_taxis_are_found_where_they_have_got_to)
{
    struct world *world = world_new();
    struct settings settings = plain_settings(120, 900, 120);
    size_t diverted = 0;
    ts_rng rng;

    settings.values[SETTING_REPOSITION] = TOWARD_DEMAND;
    settings.values[SETTING_SPEED] = 8;
    settings.seed = (uint64_t)_i;
    ts_rng_seed(&rng, (uint64_t)_i, 0);
    fputs("request_time,origin_x,origin_y,dest_x,dest_y\n", world->trips);
    for (int i = 0; i < 500; i++)
        fprintf(world->trips, "%g,%g,%g,%g,%g\n", 20.0 * i + ts_uniform(&rng),
                2000 * ts_uniform(&rng), 3000 * ts_uniform(&rng),
                5000 * ts_uniform(&rng), 3000 * ts_uniform(&rng));
    ck_assert(world_load(world));

    struct recording run = world_run(world, &settings, true);
    for (size_t i = 0, rider = 0; i < run.change_count; i++) {
        const struct state_change *change = &run.changes[i];

        if (change->state != TAXI_PICKUP)
            continue;

        const struct point origin =
            demand_point(&world->demand, run.outcomes[rider].trip->origin);
        const double chosen = distance(change->spot.point, origin);
        ck_assert_double_eq_tol(run.outcomes[rider++].wait, chosen / 8, 1e-6);
        diverted += change->before == TAXI_REPOSITION;
        for (uint32_t taxi = 1;
             taxi <= settings.values[SETTING_TAXIS] && i % 3 == 0; taxi++)
            if (distance(free_at(&run, taxi, i), origin) < chosen - 1e-6)
                ck_abort_msg("taxi %u was nearer at %g", taxi, change->time);
    }
    ck_assert_uint_gt(diverted, 0);
    recording_free(&run);
    world_free(world);
}
END_TEST

/* What happens up to a moment cannot depend on what comes after it. */
START_TEST(nothing_looks_ahead)
{
    const double cut = 2000;
    struct settings settings;
    struct world *world = random_world(_i % 2 ? ROAD_WORLD : GRID_WORLD,
                                       10 + (uint64_t)_i / 6, &settings);

    settings.values[SETTING_DISPATCH] = _i % DISPATCH_RULES;
    settings.values[SETTING_REPOSITION] = TOWARD_DEMAND;

    struct recording whole = world_run(world, &settings, true);
    for (size_t i = 0; i < world->demand.count; i++) {
        const struct outcome *outcome = &whole.outcomes[i];
        struct trip *trip = &world->demand.trips[i];

        if (outcome->request.time > cut)
            trip->origin = trip->dest;
        if (!(outcome->request.time + outcome->wait + outcome->ride <= cut))
            trip->ride += 1000;
    }

    struct recording altered = world_run(world, &settings, true);
    size_t same = 0;
    while (whole.changes[same].time == altered.changes[same].time &&
           whole.changes[same].taxi == altered.changes[same].taxi &&
           whole.changes[same].state == altered.changes[same].state)
        same++;
    ck_assert_double_ge(
        fmin(whole.changes[same].time, altered.changes[same].time), cut);
    recording_free(&whole);
    recording_free(&altered);
    world_free(world);
}
END_TEST

struct counted_search {
    struct search search;
    int visits;
};

static void count_visit(struct search *search, const struct entry *entry,
                        double drive)
{
    struct counted_search *counted = (struct counted_search *)search;

    counted->visits++;
    if (entry->key < search->tie_key)
        search->tie_key = entry->key;
    search->reach = search->tie_reach = drive;
}

/* Work is counted, not timed, from each side of the queue and from on it. */
START_TEST(a_long_queue_at_one_point_is_searched_at_once)
{
    struct counted_search counted = {{.at.point = {_i - 1, _i - 1},
                                      .speed = 1,
                                      .reach = INFINITY,
                                      .tie_reach = INFINITY,
                                      .tie_key = UINT32_MAX,
                                      .visit = count_visit},
                                     0};
    struct locator locator;
    struct travel plane;

    ck_assert(travel_build(&plane, &(struct demand){0},
                           &(struct travel_input){.speed_given = true},
                           &(struct failure){0}));
    locator_init(&locator, &plane);
    for (uint32_t key = 0; key < 20000; key++)
        locator_add(&locator, (struct spot){0}, key, key);
    locator_search(&locator, &counted.search);
    ck_assert_uint_eq(counted.search.tie_key, 0);
    ck_assert_int_le(counted.visits, LEAF_SIZE);
    locator_free(&locator);
}
END_TEST

void add_dispatch_tests(TCase *tests)
{
    tcase_add_loop_test(tests, agrees_with_brute_force, 0, 128);
    tcase_add_loop_test(tests, moving_taxis_are_found_where_they_have_got_to, 0,
                        3);
    tcase_add_loop_test(tests, a_long_queue_at_one_point_is_searched_at_once, 0,
                        3);
    tcase_add_loop_test(tests, nothing_looks_ahead, 0, 12);
}
