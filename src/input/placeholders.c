#include "config.h"

#include "input/placeholders.h"

#include "base/memory.h"

/* How far from midnight a booking for then may be picked up or set down. */
enum { NEAR_MIDNIGHT = 3 * HOUR };

/* The first other time of the row that tells when its ride was. */
static struct moment peek_at_ride(struct table *table, int role)
{
    static const int roles[] = {ROLE_PICKUP_TIME, ROLE_DROPOFF_TIME,
                                ROLE_EARLIEST_PICKUP};

    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (roles[i] != role && table->cells[roles[i]].length > 0)
            return table_moment(table, roles[i]);
    return NO_MOMENT;
}

static double time_of_day(const struct moment *time)
{
    return time->seconds - midnight_before(time->seconds);
}

bool is_placeholder(struct table *table, int role, const struct moment *time)
{
    const bool is_midnight = role == ROLE_EARLIEST_PICKUP &&
                             time->kind != PLAIN_SECONDS &&
                             time_of_day(time) == 0;

    if (!is_midnight && !is_null_date(time))
        return false;

    const struct moment ride = peek_at_ride(table, role);
    if (is_null_beside(time, &ride))
        return true;
    return is_midnight && time_of_day(&ride) > NEAR_MIDNIGHT &&
           time_of_day(&ride) < DAY - NEAR_MIDNIGHT;
}
