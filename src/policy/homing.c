/*
 * A taxi that has charged where no rider has ever called, as at a depot out of
 * town, drives back to where the latest did. Repositioning alone would leave it
 * there until some district ran short, and by then it is too far to help.
 */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"

#include <stdlib.h>

struct homing {
    struct keymap called_from; /* districts */
    struct spot latest_call;
    uint32_t unplugged; /* the taxi that has just left a site, or NO_INDEX */
};

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    struct homing *homing = state;

    homing->latest_call = fleet_riders(fleet)[rider].request.origin;
    keymap_add(&homing->called_from,
               fleet_district(fleet, &homing->latest_call));
}

static void on_change(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before)
{
    struct homing *homing = state;

    (void)fleet;
    homing->unplugged =
        state_kinds[before].is_for_charging && taxi->state == TAXI_IDLE
            ? taxi->index
            : NO_INDEX;
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    const struct homing *homing = state;
    const struct stop stand = {.kind = STOP_STAND, .at = homing->latest_call};

    if (taxi->index != homing->unplugged || homing->called_from.count == 0 ||
        fleet_phase(fleet) == AFTER_PERIOD ||
        keymap_find(&homing->called_from, fleet_district(fleet, &taxi->spot)) !=
            NO_INDEX)
        return;

    const double drive = fleet_drive(fleet, &taxi->spot, &stand.at).seconds;
    if (drive > DISTRICT_DRIVE && fleet_now(fleet) + drive < taxi->shift_end)
        fleet_assign(fleet, taxi->index, &stand, 1);
}

static void *begin(struct fleet *fleet)
{
    struct homing *homing = allocate(1, sizeof *homing);

    (void)fleet;
    homing->unplugged = NO_INDEX;
    return homing;
}

static void end(void *state)
{
    struct homing *homing = state;

    free(homing->called_from.slots);
    free(homing);
}

const struct rule homing_rule = {
    .setting = SETTING_COUNT,
    .needs_batteries = true,
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
    .on_change = on_change,
};
