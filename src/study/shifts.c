/*
 * Each hour has a need: the taxis it is thought to want on duty. The cheapest
 * shifts that cover the needs are simulated, and each need moves up if its hour
 * failed and down if it passed, in steps that halve whenever it turns. Then
 * fresh seeds must confirm the plan, and hours that fail are only raised.
 *
 * Each replication draws its own starting places. With one set of places a run
 * can have nothing left to chance, and the plan would be fitted to its luck.
 */
#include "config.h"

#include "study/shifts.h"

#include "base/memory.h"
#include "fleet/duty.h"
#include "fleet/requests.h"
#include "policy/rules.h"
#include "study/petrol.h"
#include "study/week.h"

#include <stdlib.h>

#define FIRST_STEP 0.16
#define LAST_STEP 0.01
#define STEP_GROWTH 1.25
#define MOST_SHIFTS 2e7 /* in all the replications' rosters */
/* Quiet hours need more taxis a request, since these lie further apart. */
#define ECONOMY_OF_SCALE 0.75
enum { STEERING_ROUNDS = 20, STEERING_RUNS = 2, MOST_CONFIRMATIONS = 40 };

struct need {
    double taxis;
    double step; /* the last, as a share and with its sign */
    double first_guess;
};

struct shift_search {
    struct shift_plan *plan;
    struct study study;
    const struct sizing_task *task;
    struct need needs[HOURS_A_DAY];
    struct run *runs;
    struct week week;
    /* The trips that count, by hour of the day: where shifts may start. */
    struct trip_list {
        uint32_t *items;
        size_t count, capacity;
    } trips[HOURS_A_DAY];
};

static void list_trips(struct shift_search *search)
{
    const struct period *period = &search->plan->scenario.period;

    for (size_t i = period->first; i < period->end; i++) {
        struct trip_list *list =
            &search->trips[hour_of_day(period->demand->trips[i].time)];

        if (!trip_counts(period, i))
            continue;
        RESERVE(list->items, list->capacity, list->count + 1);
        list->items[list->count++] = (uint32_t)i;
    }
}

/* One of the hour's trips, or of the next hours' too if it has few. */
static uint32_t draw_trip(const struct trip_list trips[], size_t hour,
                          ts_rng *rng)
{
    size_t count = 0;

    for (size_t i = 0; i < HOURS_A_DAY && count < FEWEST_EARLY_REQUESTS; i++)
        count += trips[(hour + i) % HOURS_A_DAY].count;

    size_t position = ts_below(rng, count);
    for (; position >= trips[hour].count; hour = (hour + 1) % HOURS_A_DAY)
        position -= trips[hour].count;
    return trips[hour].items[position];
}

/* It does not depend on the rest of the plan, so plans compare well. */
static struct place starting_place(const struct shift_search *search,
                                   uint64_t seed, size_t hour, uint32_t number)
{
    ts_rng rng;

    ts_rng_seed(&rng, seed, stream_of(DRAW_START, number, (uint32_t)hour));

    const struct demand *demand = search->plan->scenario.demand;
    struct place place =
        demand->trips[draw_trip(search->trips, hour, &rng)].origin;
    if (demand->place_kind == ZONE_IDS)
        place.y = 0; /* a fleet file cannot name a census tract */
    return place;
}

static void draw_up_roster(const struct shift_search *search,
                           struct roster *roster, uint64_t seed)
{
    const struct timetable *timetable = &search->plan->timetable;

    roster->count = 0;
    RESERVE(roster->shifts, roster->capacity, shifts_a_day(timetable));
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        uint32_t number = 0;

        for (size_t i = 0; i < timetable->length_count; i++)
            for (uint32_t left = timetable->starts[i][hour]; left > 0; left--) {
                struct shift shift =
                    open_shift(starting_place(search, seed, hour, number++));

                shift.start = (double)hour * HOUR;
                shift.end = shift.start + timetable->lengths[i];
                shift.weekdays = weekdays_of_shift(&search->week, &shift);
                roster->shifts[roster->count++] = shift;
            }
    }
}

/* Covers the needs, and makes the runs of one round ready. */
static bool prepare(struct shift_search *search, size_t round, size_t count)
{
    struct shift_plan *plan = search->plan;
    uint32_t needs[HOURS_A_DAY];

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        needs[hour] = (uint32_t)ceil(search->needs[hour].taxis);
    cover_needs(&plan->timetable, needs);

    const double shifts = shifts_a_day(&plan->timetable);
    if (shifts > MOST_TAXIS || shifts * (double)count > MOST_SHIFTS)
        return FAIL(search->study.failure,
                    "the plan takes more than the limit of %d shifts a day, or "
                    "of %.0f in all replications",
                    MOST_TAXIS, MOST_SHIFTS);
    plan->plans_tried++;
    for (size_t i = 0; i < count; i++) {
        struct run *run = &search->runs[i];

        *run = run_of(&search->task->variant, search->study.seed,
                      round * search->task->replications + i);
        draw_up_roster(search, &plan->rosters[i], run->settings.seed);
        run->settings.values[SETTING_FLEET] = (double)i;
    }

    const double taxis = most_on_duty(plan->rosters, &plan->scenario.period);
    for (size_t i = 0; i < count; i++)
        search->runs[i].settings.values[SETTING_TAXIS] = taxis;
    return true;
}

static bool is_thin(const struct breakdown *breakdown, size_t hour)
{
    return means_by(breakdown, BY_HOUR)[hour].requests < FEWEST_TO_JUDGE;
}

static bool group_fails(const struct shift_search *search,
                        const struct breakdown *breakdown, size_t group,
                        bool must_be_sure)
{
    const struct estimate level = estimate_of(&breakdown->levels[group]);

    return (must_be_sure && !isnan(level.low) ? level.low : level.mean) <
           search->task->variant.values[SETTING_SHARE];
}

static bool hour_fails(const struct shift_search *search,
                       const struct breakdown *breakdown, size_t hour,
                       bool must_be_sure)
{
    const size_t *first = breakdown->scenario->grouping.first;

    for (size_t i = first[BY_HOUR_OF_EACH_DAY] + hour;
         search->task->strictness.every_day &&
         i < first[BY_HOUR_OF_EACH_DAY + 1];
         i += HOURS_A_DAY)
        if (breakdown->means[i].requests >= FEWEST_TO_JUDGE &&
            group_fails(search, breakdown, i, must_be_sure))
            return true;
    return group_fails(search, breakdown, first[BY_HOUR] + hour, must_be_sure);
}

/* If the plan fails and no hour does, as when a zone does, all are to blame. */
static void blame_hours(const struct shift_search *search,
                        const struct breakdown *breakdown, bool must_be_sure,
                        bool plan_fails, bool blamed[HOURS_A_DAY])
{
    bool is_explained = !plan_fails;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        blamed[hour] = hour_fails(search, breakdown, hour, must_be_sure);
        is_explained |= blamed[hour] && !is_thin(breakdown, hour);
    }
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        /* A thin hour blocks nothing, so it gets no more than its share. */
        if (is_thin(breakdown, hour) &&
            on_duty_in(&search->plan->timetable, hour) >=
                search->needs[hour].first_guess)
            blamed[hour] = false;
        if (!is_explained)
            blamed[hour] = search->needs[hour].first_guess > 0;
    }
}

static void raise_need(struct need *need, uint32_t on_duty)
{
    need->taxis =
        smaller(larger(on_duty * (1 + need->step), on_duty + 1), MOST_TAXIS);
}

static void steer_need(struct need *need, uint32_t on_duty, bool failed,
                       double longest_step)
{
    /* An hour that passes with taxis to spare says nothing of its need. */
    if (need->taxis == 0 ||
        (!failed && on_duty > ceil(need->taxis) * (1 + fabs(need->step))))
        return;

    const bool turns = need->step != 0 && failed != (need->step > 0);
    const double size = need->step == 0
                            ? longest_step
                            : fabs(need->step) * (turns ? 0.5 : STEP_GROWTH);
    need->step = clamp(size, LAST_STEP / 2, longest_step) * (failed ? 1 : -1);
    if (failed)
        raise_need(need, on_duty);
    else
        need->taxis = larger(need->taxis * (1 + need->step), 1);
}

/* A couple of runs give no useful interval, so these rounds go by means. */
static void steer(struct shift_search *search, size_t round)
{
    const double longest_step =
        FIRST_STEP *
        pow(LAST_STEP / FIRST_STEP, (double)round / (STEERING_ROUNDS - 1));
    const struct sizing_task *task = search->task;
    bool blamed[HOURS_A_DAY];

    if (!prepare(search, 0, STEERING_RUNS))
        return;

    struct breakdown breakdown = breakdown_new(search->study.scenario);
    breakdown_add(&breakdown, &search->study, search->runs, STEERING_RUNS);
    blame_hours(search, &breakdown, false,
                fails_on_average(search->runs, &breakdown, task->strictness),
                blamed);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        steer_need(&search->needs[hour],
                   on_duty_in(&search->plan->timetable, hour), blamed[hour],
                   longest_step);
    breakdown_free(&breakdown);
}

/*
 * A fleet file has one set of places, and whoever runs it expects it to pass.
 * False if none does; `blamed` then has the hours that the last one failed.
 */
static bool choose_roster(struct shift_search *search, bool blamed[HOURS_A_DAY])
{
    const struct sizing_task *task = search->task;
    bool fails = true;

    for (size_t i = 0; i < task->replications && fails; i++) {
        struct run run =
            run_of(&search->runs[i].settings, search->study.seed, 0);
        struct breakdown breakdown = breakdown_new(search->study.scenario);

        breakdown_add(&breakdown, &search->study, &run, 1);
        fails = fails_on_average(&run, &breakdown, task->strictness);
        blame_hours(search, &breakdown, false, fails, blamed);
        breakdown_free(&breakdown);
        search->plan->chosen = i;
    }
    return !fails;
}

/* Makes every replication of the plan the result, and raises what fails. */
static void confirm(struct shift_search *search, size_t round)
{
    const struct sizing_task *task = search->task;
    struct shift_plan *plan = search->plan;
    bool blamed[HOURS_A_DAY] = {0};

    if (!prepare(search, round, task->replications))
        return;
    detail_free(&plan->detail);
    plan->detail =
        detail_of_runs(&search->study, search->runs, task->replications,
                       (struct watchers){NULL, task->watchers.profiles_taxis});
    plan->final =
        judge_runs(search->runs, &plan->detail.breakdown, task->strictness);
    if (surely_passes(&plan->final, &task->variant))
        plan->reached = choose_roster(search, blamed);
    else
        blame_hours(search, &plan->detail.breakdown, true, true, blamed);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        struct need *need = &search->needs[hour];

        if (!blamed[hour])
            continue;
        need->step = clamp(need->step * STEP_GROWTH, LAST_STEP, FIRST_STEP);
        raise_need(need, on_duty_in(&plan->timetable, hour));
    }
}

static void guess_needs(struct shift_search *search)
{
    const struct sizing *flat = &search->plan->flat;
    const struct service *hours = means_by(&flat->detail.breakdown, BY_HOUR);
    double busiest = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        busiest = larger(busiest, hours[hour].requests);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        const double guess =
            ceil(flat->final.taxis *
                 pow(hours[hour].requests / busiest, ECONOMY_OF_SCALE));

        search->needs[hour] = (struct need){guess, 0, guess};
    }
}

static void find_plan(struct shift_search *search)
{
    const struct failure *failure = search->study.failure;

    guess_needs(search);
    for (size_t round = 0; round < STEERING_ROUNDS && !has_failed(failure);
         round++)
        steer(search, round);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        search->needs[hour].step = 0;
    /* With one replication, steering has used the seeds of round 1 too. */
    for (size_t i = 0; i < MOST_CONFIRMATIONS && !search->plan->reached &&
                       !has_failed(failure);
         i++)
        confirm(search, STEERING_RUNS + i);
    if (!has_failed(failure))
        show_run(&search->study, &search->plan->detail.variant,
                 search->task->watchers.observers);
}

/*
 * The flat fleet is priced for the open hours, and charges in the others as it
 * does in size. Where the plan rests at a plug, so does it after a single day.
 */
static struct settings flat_variant(struct settings variant,
                                    const struct period *period)
{
    const double left = DAY - (period_closes(period) - period_opens(period));
    double *values = variant.values;

    if (values[SETTING_OFF_DUTY_POWER] > 0 && left >= SHORTEST_NIGHT * HOUR)
        values[SETTING_CLOSED_FOR] = left;
    else if (chosen_rule(&variant, SETTING_CHARGING) == &lull_rule)
        values[SETTING_CLOSED_FOR] = last_night(period);
    values[SETTING_OFF_DUTY_POWER] = NAN;
    return variant;
}

/* Own plugs may serve a plan, where the public ones serve no flat fleet. */
static bool size_flat(struct sizing *flat, const struct study *study,
                      struct sizing_task task)
{
    const bool has_own_plugs = task.variant.values[SETTING_OFF_DUTY_POWER] > 0;

    task.watchers = (struct watchers){0};
    task.wants_no_ranges = true;
    task.variant = flat_variant(task.variant, &study->scenario->period);
    if (!size_beside_petrol(flat, 0, study, &task))
        return false;
    if (flat->reached || !has_own_plugs)
        return true;
    sizing_free(flat);
    task.variant = with_no_batteries(task.variant);
    return sizing_perform(flat, study, &task);
}

bool shifts_perform(struct shift_plan *plan, const struct study *study,
                    const struct sizing_task *task)
{
    struct shift_search search = {.plan = plan, .study = *study, .task = task};

    progress_begin(
        study->progress, "planning",
        (sizing_runs(task->replications) +
         (size_t)STEERING_ROUNDS * STEERING_RUNS + 3 * task->replications) *
            study_effort(study, task->variant.values[SETTING_SCALE]));
    if (!size_flat(&plan->flat, study, *task))
        return false;
    if (!plan->flat.reached)
        return true;
    plan->scenario = *study->scenario;
    plan->scenario.roster_count = task->replications + STEERING_RUNS;
    plan->rosters =
        allocate(plan->scenario.roster_count, sizeof *plan->rosters);
    plan->scenario.rosters = plan->rosters;
    search.study.scenario = &plan->scenario;
    search.runs = allocate(plan->scenario.roster_count, sizeof *search.runs);
    search.week = week_of(&plan->scenario);
    plan->weekdays = search.week.days;
    list_trips(&search);
    find_plan(&search);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        free(search.trips[hour].items);
    free(search.runs);
    return !has_failed(study->failure);
}

void shift_plan_free(struct shift_plan *plan)
{
    sizing_free(&plan->flat);
    detail_free(&plan->detail);
    rosters_free(plan->rosters, plan->scenario.roster_count);
}

unsigned open_hours(const struct shift_plan *plan)
{
    const struct service *hours =
        means_by(&plan->flat.detail.breakdown, BY_HOUR);
    unsigned count = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        count += hours[hour].requests > 0;
    return count;
}
