/*
 * Tops up in a lull: taxis that have long stood idle go to free plugs, the
 * emptiest first. They unplug if the lull ends, or a rider has no other taxi.
 */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "policy/candidates.h"
#include "policy/charging.h"

#include <stdlib.h>

/* In a lull, the fleet has this many idle taxis for each busy one. */
#define LULL_BEGINS 0.5
#define LULL_ENDS 0.4
#define LONG_IDLE (10.0 * MINUTE)
/* Of the span from --charge-at to --charge-to. Less is not worth the drive. */
#define LEAST_TOP_UP (1.0 / 3)
#define REVIEW_INTERVAL (1.0 * MINUTE)
enum { RIDERS_REVIEWED = 8 }; /* those who have waited most */

enum errand { NO_ERRAND, BOUND_FOR_SITE, AT_SITE };

struct shift_start {
    double time, charge;
};

struct lull {
    double most_charge; /* of a taxi that tops up */
    uint32_t taxis;
    double *due; /* by taxi: when to send it; INFINITY for never */
    double *idle_since;
    enum errand *errands;
    struct shift_start *starts; /* by taxi, if they charge off duty; or null */
    double in_state[TAXI_STATES]; /* taxis; but not of those off duty */
    uint32_t away;                /* on an errand */
    struct taxi_set *plugged;     /* those AT_SITE, even in its queue */
    /* Taxis by `due`, and then by charge. Some of them have left since. */
    struct minheap resting, ready;
    double next_review;
};

/* An alarm cannot be taken back, so an outdated one finds nothing to do. */
static void review_after(struct fleet *fleet, struct lull *lull, double time)
{
    time = (floor(time / REVIEW_INTERVAL) + 1) * REVIEW_INTERVAL;
    if (time >= lull->next_review)
        return;
    lull->next_review = time;
    fleet_set_alarm(fleet, &lull_rule, time);
}

static void end_errand(struct lull *lull, const struct taxi *taxi)
{
    if (lull->errands[taxi->index] == AT_SITE)
        taxi_set_remove(lull->plugged, taxi->index, &taxi->spot);
    lull->errands[taxi->index] = NO_ERRAND;
    lull->away--;
}

static void unplug(struct fleet *fleet, struct lull *lull, uint32_t taxi)
{
    end_errand(lull, &fleet_taxis(fleet)[taxi]);
    fleet_unplug(fleet, taxi);
}

static void on_change(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before)
{
    struct lull *lull = state;
    const uint32_t i = taxi->index;

    lull->in_state[before]--;
    lull->in_state[taxi->state]++;
    if (before == TAXI_OFF && lull->starts)
        lull->starts[i] =
            (struct shift_start){fleet_now(fleet), fleet_charge(fleet, i)};
    if (before == TAXI_IDLE)
        lull->due[i] = INFINITY;
    if (state_kinds[before].is_for_charging && lull->errands[i] != NO_ERRAND) {
        if (!is_away_charging(taxi)) {
            end_errand(lull, taxi);
        } else if (before == TAXI_TO_CHARGER) {
            lull->errands[i] = AT_SITE;
            taxi_set_add(lull->plugged, i, &taxi->spot);
        }
    }
    if (taxi->state == TAXI_IDLE &&
        fleet_charge(fleet, i) <= lull->most_charge) {
        lull->idle_since[i] = fleet_now(fleet);
        lull->due[i] = fleet_now(fleet) + LONG_IDLE;
        minheap_push(&lull->resting, lull->due[i], i);
        review_after(fleet, lull, lull->due[i]);
    }
}

static void call_off_plug(struct fleet *fleet, struct lull *lull,
                          uint32_t rider)
{
    const struct request *request = &fleet_riders(fleet)[rider].request;
    struct nearest_entry plugged = search_around(
        fleet, request->origin, request->deadline - fleet_now(fleet));
    struct match able;

    taxi_set_search(lull->plugged, &plugged.search);
    if (plugged.found == NO_INDEX)
        return;

    const struct taxi *taxi = &fleet_taxis(fleet)[plugged.found];
    if (!fits_in(request->load, taxi->room) ||
        !could_leave_for(fleet, taxi->index, rider) ||
        best_taxis(fleet, rider, NEAREST_FIRST, &able, 1) > 0)
        return;
    unplug(fleet, lull, taxi->index);
}

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    struct lull *lull = state;

    /* Behind others, the rider can wait for the next review. */
    if (lull->away > 0 && waiting_count(fleet) == 0 &&
        fleet_riders(fleet)[rider].state == RIDER_CALLING)
        call_off_plug(fleet, lull, rider);
}

/* If the charge would outlast the drive. Else it waits as long again. */
static void top_up(struct fleet *fleet, struct lull *lull, uint32_t taxi)
{
    const struct site_choice choice = best_site(fleet, taxi, MAY_NOT_QUEUE);

    if (choice.finish >= 2 * choice.drive &&
        send_to_site(fleet, taxi, choice)) {
        lull->errands[taxi] = BOUND_FOR_SITE;
        lull->away++;
    } else {
        lull->due[taxi] = 2 * fleet_now(fleet) - lull->idle_since[taxi];
        minheap_push(&lull->resting, lull->due[taxi], taxi);
    }
}

/* The idle taxis beyond so many for each one that is with or after a rider. */
static double spare_beyond(const struct lull *lull, double ratio)
{
    const double *taxis = lull->in_state;

    return taxis[TAXI_IDLE] -
           ratio * (taxis[TAXI_OCCUPIED] + taxis[TAXI_PICKUP]);
}

/* The fullest first. */
static void end_top_ups(struct fleet *fleet, struct lull *lull, double count)
{
    struct minheap fullest = {0};

    for (uint32_t i = 0; i < lull->taxis; i++)
        if (lull->errands[i] == AT_SITE)
            minheap_push(&fullest, -fleet_charge(fleet, i), i);
    for (size_t left = (size_t)ceil(count); left > 0 && fullest.count > 0;
         left--)
        unplug(fleet, lull, (uint32_t)minheap_pop(&fullest).value);
    free(fullest.items);
}

/* From this one on; or the number of sites, if there is none. */
static uint32_t next_open_site(const struct fleet *fleet, uint32_t site)
{
    while (site < site_count(fleet) && site_busy_for(fleet, site) > 0)
        site++;
    return site;
}

static void note_long_idle(const struct fleet *fleet, struct lull *lull)
{
    struct minheap *resting = &lull->resting;

    while (resting->count > 0 && resting->items[0].key <= fleet_now(fleet)) {
        const struct keyed first = minheap_pop(resting);
        const uint32_t taxi = (uint32_t)first.value;

        if (lull->due[taxi] == first.key)
            minheap_push(&lull->ready, fleet_charge(fleet, taxi), taxi);
    }
}

/* With a plug of its own to come, at the rate of its shift so far. */
static bool lasts_its_shift(const struct fleet *fleet, const struct lull *lull,
                            const struct taxi *taxi)
{
    if (!lull->starts || isinf(taxi->shift_end))
        return false;

    const struct shift_start *start = &lull->starts[taxi->index];
    const double now = fleet_now(fleet);
    const double charge = fleet_charge(fleet, taxi->index);
    const double spare =
        charge - fleet_settings(fleet)->values[SETTING_CHARGE_AT];
    return (start->charge - charge) * (taxi->shift_end - now) <
           spare * (now - start->time);
}

static void fill_free_plugs(struct fleet *fleet, struct lull *lull)
{
    uint32_t open = 0;

    while (lull->ready.count > 0 && spare_beyond(lull, LULL_BEGINS) > 0) {
        open = next_open_site(fleet, open);
        if (open == site_count(fleet))
            return;

        const uint32_t taxi = (uint32_t)minheap_pop(&lull->ready).value;
        if (lull->due[taxi] <= fleet_now(fleet) &&
            !lasts_its_shift(fleet, lull, &fleet_taxis(fleet)[taxi]))
            top_up(fleet, lull, taxi);
    }
}

/* A warm-up must not fill the batteries for free, so none tops up in it. */
static void review(struct fleet *fleet, void *state)
{
    struct lull *lull = state;
    const double now = fleet_now(fleet);
    uint32_t rider = waiting_oldest(fleet);

    if (now < lull->next_review)
        return;
    lull->next_review = INFINITY;
    for (int left = RIDERS_REVIEWED; left > 0 && rider != NO_INDEX; left--) {
        call_off_plug(fleet, lull, rider);
        rider = fleet_riders(fleet)[rider].newer;
    }
    if (lull->away > 0 && spare_beyond(lull, LULL_ENDS) < 0)
        end_top_ups(fleet, lull, -spare_beyond(lull, LULL_ENDS));
    if (fleet_phase(fleet) == AFTER_PERIOD && lull->away == 0)
        return;
    note_long_idle(fleet, lull);
    if (fleet_phase(fleet) == IN_PERIOD)
        fill_free_plugs(fleet, lull);
    if (lull->ready.count > 0 || lull->away > 0)
        review_after(fleet, lull, now);
    else if (lull->resting.count > 0)
        review_after(fleet, lull, lull->resting.items[0].key);
}

static void *begin(struct fleet *fleet)
{
    const uint32_t taxis = taxi_count(fleet);
    struct lull *lull = allocate(1, sizeof *lull);

    *lull = (struct lull){
        .most_charge = charge_along(fleet_settings(fleet), 1 - LEAST_TOP_UP),
        .taxis = taxis,
        .due = allocate(taxis, sizeof *lull->due),
        .idle_since = allocate(taxis, sizeof *lull->idle_since),
        .errands = allocate(taxis, sizeof *lull->errands),
        .plugged = taxi_set_new(fleet),
        .next_review = INFINITY,
    };
    for (uint32_t i = 0; i < taxis; i++)
        lull->due[i] = INFINITY;
    if (fleet_settings(fleet)->values[SETTING_OFF_DUTY_POWER] > 0)
        lull->starts = allocate(taxis, sizeof *lull->starts);
    return lull;
}

static void end(void *state)
{
    struct lull *lull = state;

    free(lull->due);
    free(lull->idle_since);
    free(lull->errands);
    free(lull->starts);
    taxi_set_free(lull->plugged);
    free(lull->resting.items);
    free(lull->ready.items);
    free(lull);
}

const struct rule lull_rule = {
    .setting = SETTING_CHARGING,
    .name = "lull",
    .assumption = "top-ups in a lull",
    .needs_batteries = true,
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_change = on_change,
    .on_alarm = review,
};
