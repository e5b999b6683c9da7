#include "config.h"

#include "input/cleaning.h"

#include "base/memory.h"
#include "base/order.h"
#include "input/timezone.h"

#include <stdlib.h>

const char *const flaw_names[FLAW_COUNT] = {
    [REPAIRED_PLACE] = "unknown place",
    [NO_TIME] = "no readable time",
    [RIDE_NOT_POSITIVE] = "ride of zero or less",
    [RIDE_TOO_LONG] = "ride over --max-ride",
    [NO_PLACE_OR_RIDE] = "unknown place and no ride",
    [STRAY_DATE] = "stray date",
    [UNKNOWN_PLACE] = "unknown place",
    [VOIDED] = "cancelled or voided trip",
    [REVERSAL] = "reversal of a fare",
    [REPEAT] = "repeat of a row",
};

void demand_free(struct demand *demand)
{
    zones_free(&demand->zones);
    free(demand->trips);
    free(demand->flawed);
    free(demand->origins);
    free(demand->id_text);
    free(demand->id_offsets);
    free(demand->parties.values);
    free(demand->wheelchairs.values);
    free(demand->notices.values);
    free(demand->waits.values);
    free(demand->boardings.values);
    free(demand->distances.values);
    free(demand->row_hashes);
    readings_free(&demand->readings);
}

void row_values_set(struct row_values *values, uint32_t row, double value)
{
    RESERVE(values->values, values->capacity, (size_t)row + 1);
    while (values->count < row)
        values->values[values->count++] = NAN;
    values->count += values->count == row;
    values->values[row] = (float)value;
}

unsigned demand_passengers(const struct demand *demand, uint32_t row)
{
    return (unsigned)larger(row_value(&demand->parties, row),
                            larger(demand_wheelchairs(demand, row), 1));
}

unsigned demand_wheelchairs(const struct demand *demand, uint32_t row)
{
    return (unsigned)larger(row_value(&demand->wheelchairs, row), 0);
}

double demand_notice(const struct demand *demand, uint32_t row)
{
    return larger(row_value(&demand->notices, row), 0);
}

double demand_recorded_wait(const struct demand *demand, uint32_t row)
{
    return row_value(&demand->waits, row);
}

double demand_recorded_boarding(const struct demand *demand, uint32_t row)
{
    return row_value(&demand->boardings, row);
}

double demand_recorded_metres(const struct demand *demand, uint32_t row)
{
    return demand->distance_unit > 0
               ? row_value(&demand->distances, row) * demand->distance_unit
               : NAN;
}

void note_flaw(struct demand *demand, uint32_t row, enum flaw flaw)
{
    RESERVE(demand->flawed, demand->flawed_capacity, demand->flawed_count + 1);
    demand->flawed[demand->flawed_count++] = (struct flawed_row){row, flaw};
    demand->flaw_counts[flaw]++;
}

const char *column_for(const struct demand *demand, int role)
{
    const char *name =
        demand->readings.count ? demand->readings.files[0].names[role] : NULL;

    return name ? name : role_names[role];
}

struct row_origin demand_locate(const struct demand *demand, uint32_t row)
{
    size_t low = 0;

    for (size_t high = demand->origin_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;

        if (demand->origins[middle].row <= row)
            low = middle;
        else
            high = middle;
    }

    const struct row_origin *origin = &demand->origins[low];
    return (struct row_origin){row, origin->file,
                               origin->line + row - origin->row};
}

const char *demand_id(const struct demand *demand, uint32_t row)
{
    return row < demand->id_rows && demand->id_offsets[row]
               ? demand->id_text + demand->id_offsets[row] - 1
               : NULL;
}

int compare_flawed_rows(const void *left, const void *right)
{
    return COMPARE(((const struct flawed_row *)left)->row,
                   ((const struct flawed_row *)right)->row);
}

bool demand_repaired(const struct demand *demand, uint32_t row)
{
    return demand->flaw_counts[REPAIRED_PLACE] > 0 &&
           bsearch(&(struct flawed_row){.row = row}, demand->flawed,
                   demand->flawed_count, sizeof *demand->flawed,
                   compare_flawed_rows);
}

size_t demand_find(const struct demand *demand, double time)
{
    size_t low = 0;

    for (size_t high = demand->count; low < high;) {
        const size_t middle = (low + high) / 2;

        if (demand->trips[middle].time < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double demand_time(const struct demand *demand, struct moment moment)
{
    const double instant = moment.seconds - moment.offset;
    const bool is_local =
        demand->offset_changes && moment.offset == demand->utc_offset + HOUR;

    if (moment.kind == TIME_OF_DAY && demand->clock == CALENDAR_TIME)
        return FIRST_MIDNIGHT + moment.seconds;
    if (!is_instant(demand, &moment) || moment.kind != CALENDAR_TIME)
        return moment.seconds - demand->epoch;
    if (demand->timezone)
        return instant + timezone_offset(instant) - demand->epoch;
    return (demand->zoned && !is_local ? instant + demand->utc_offset
                                       : moment.seconds) -
           demand->epoch;
}

struct place demand_place(const struct demand *demand, struct point point)
{
    const double x = point.x * demand->steps_per_unit;
    const double y = point.y * demand->steps_per_unit;
    const bool off_the_globe =
        demand->place_kind == LAT_LON &&
        (fabs(point.x) > 180 || fabs(point.y) > 90 || (x == 0 && y == 0));

    if (!(fabs(x) < INT32_MAX - 1 && fabs(y) < INT32_MAX - 1) || off_the_globe)
        return (struct place){NOWHERE, 0};
    return (struct place){(int32_t)(x + copysign(0.5, x)),
                          (int32_t)(y + copysign(0.5, y))};
}
