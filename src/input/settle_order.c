/* What the order of each row's times says about the columns that hold them. */
#include "config.h"

#include "input/settle.h"

#include "base/calendar.h"
#include "input/names.h"

/* Whole names, in letters alone. */
#define CREATIONS                                                              \
    "created,createdat,createdon,createdtime,createdts,creationtime"
#define BOARDINGS "pob,onboard,passengeronboard"
#define ENDINGS "cleared,clear,completed,finished"
#define CANCELLATIONS                                                          \
    "cancelledat,canceledat,cancelledtime,canceledtime,cancellationtime,"      \
    "canceltime"

#define LONGEST_STEP (3.0 * HOUR) /* from one time of a ride to its next */

/* Of the first rows that have a time in both of two columns. */
struct order {
    const struct table *table;
    int first, second;
    size_t earlier, level, later; /* the first time, against the second */
    size_t close;                 /* by up to LONGEST_STEP earlier */
};

static struct moment moment_at(const struct order *order, const struct csv *csv,
                               int column)
{
    const char *format = order->table->options->time_format;

    if ((size_t)column >= csv->count)
        return NO_MOMENT;

    const struct cell cell = cell_trim(csv->cells[column]);
    const struct moment told =
        format ? parse_formatted(cell, format) : NO_MOMENT;
    return isnan(told.seconds) ? parse_moment(cell, &(struct dialect){0})
                               : told;
}

static void compare_row(void *context, const struct csv *csv)
{
    struct order *order = context;
    const struct moment first = moment_at(order, csv, order->first);
    const struct moment second = moment_at(order, csv, order->second);
    double gap = second.seconds - first.seconds;

    if (first.zoned && second.zoned)
        gap -= second.offset - first.offset;
    if (first.kind == TIME_OF_DAY || second.kind == TIME_OF_DAY)
        gap = remainder(gap, DAY);
    order->earlier += gap > 0;
    order->level += gap == 0;
    order->later += gap < 0;
    order->close += gap >= 0 && gap <= LONGEST_STEP;
}

static struct order order_of(struct table *table, int first, int second)
{
    struct order order = {.table = table, .first = first, .second = second};

    if (first != ABSENT && second != ABSENT)
        csv_preview(&table->csv, compare_row, &order);
    return order;
}

static bool is_mostly_before(struct table *table, int first, int second)
{
    const struct order order = order_of(table, first, second);

    return order.earlier > order.level + order.later;
}

static bool is_mostly_not_after(struct table *table, int first, int second)
{
    const struct order order = order_of(table, first, second);

    return order.earlier + order.level > order.later;
}

static bool is_mostly_just_before(struct table *table, int first, int second)
{
    const struct order order = order_of(table, first, second);

    return 2 * order.close > order.earlier + order.level + order.later;
}

static bool holds_clock_times(const struct column *column)
{
    const struct moment sample = sample_moment(column);

    return !isnan(sample.seconds) && sample.kind != PLAIN_SECONDS &&
           (sample.kind == TIME_OF_DAY || sample.layout & WITH_TIME);
}

/* For a role that is wanted; else ABSENT. Such names may also head counts. */
static int find_times(const struct table *table, int role, const char *names)
{
    const struct columns *columns = &table->columns;

    for (int i = 0; i < (int)table->column_count; i++) {
        const struct column *column = &table->header[i];

        if (is_wanted(columns, role) && !is_taken(columns, i) &&
            is_one_of(cell_of(reduce_name(cell_of(column->name)).text),
                      names) &&
            holds_clock_times(column))
            return i;
    }
    return ABSENT;
}

static void take_loosely_named(struct table *table)
{
    int *at = table->columns.position;
    const int creation = find_times(table, ROLE_REQUEST_TIME, CREATIONS);
    const int boarding = find_times(table, ROLE_PICKUP_TIME, BOARDINGS);
    const int ending = find_times(table, ROLE_DROPOFF_TIME, ENDINGS);
    const int cancellation = find_times(table, ROLE_CANCELLED, CANCELLATIONS);

    /* Without it, every pickup that was asked for would pass for a booking. */
    if (is_mostly_not_after(table, creation, at[ROLE_EARLIEST_PICKUP]))
        at[ROLE_REQUEST_TIME] = creation;
    if (boarding != ABSENT)
        at[ROLE_PICKUP_TIME] = boarding;

    const int start = at[ROLE_PICKUP_TIME] != ABSENT ? at[ROLE_PICKUP_TIME]
                                                     : at[ROLE_REQUEST_TIME];
    if (at[ROLE_DURATION] == ABSENT &&
        is_mostly_just_before(table, start, ending))
        at[ROLE_DROPOFF_TIME] = ending;
    if (cancellation != ABSENT)
        at[ROLE_CANCELLED] = cancellation;
}

static bool holds_arrivals(const struct column *column)
{
    return mentions(cell_of(column->name), "arriv") &&
           spells_role(cell_of(column->name), ROLE_DROPOFF_TIME);
}

static bool precedes_ride(struct table *table, int column)
{
    const int *at = table->columns.position;

    if (at[ROLE_PICKUP_TIME] != ABSENT)
        return is_mostly_just_before(table, column, at[ROLE_PICKUP_TIME]);
    return is_mostly_before(table, column, at[ROLE_DROPOFF_TIME]);
}

/* An arrival ends the ride; but one before the ride is the taxi's. */
static void settle_arrival(struct table *table)
{
    struct columns *columns = &table->columns;
    const int *at = columns->position;

    if (has_role(columns, ROLE_DROPOFF_TIME) &&
        !columns->chosen[ROLE_DROPOFF_TIME] &&
        holds_arrivals(column_of(table, ROLE_DROPOFF_TIME))) {
        const struct order order =
            order_of(table, at[ROLE_DROPOFF_TIME], at[ROLE_PICKUP_TIME]);

        if (order.earlier > order.later)
            table_drop(table, ROLE_DROPOFF_TIME, NULL);
    }

    const int arrival = find_unused(table, holds_arrivals);
    if (is_wanted(columns, ROLE_ON_SCENE_TIME) &&
        is_mostly_not_after(table, at[ROLE_REQUEST_TIME], arrival) &&
        precedes_ride(table, arrival))
        columns->position[ROLE_ON_SCENE_TIME] = arrival;
}

void settle_by_order(struct table *table)
{
    take_loosely_named(table);
    settle_arrival(table);
}

static bool is_ride_timed_from_request(const struct columns *columns)
{
    return has_role(columns, ROLE_DROPOFF_TIME) &&
           is_wanted(columns, ROLE_PICKUP_TIME) &&
           !has_role(columns, ROLE_ON_SCENE_TIME) &&
           !has_role(columns, ROLE_EARLIEST_PICKUP) &&
           !has_role(columns, ROLE_DURATION);
}

bool check_for_pickup(struct table *table)
{
    enum { MOST_TRIED = 16 };
    const struct columns *columns = &table->columns;
    const int end = columns->position[ROLE_DROPOFF_TIME];
    int latest = columns->position[ROLE_REQUEST_TIME];
    int tried = 0;

    if (!is_ride_timed_from_request(columns))
        return true;
    for (int i = 0; i < (int)table->column_count && tried < MOST_TRIED; i++) {
        if (is_taken(columns, i) || !holds_clock_times(&table->header[i]))
            continue;
        tried++;
        if (is_mostly_before(table, latest, i) &&
            is_mostly_before(table, i, end))
            latest = i;
    }
    return latest == columns->position[ROLE_REQUEST_TIME] ||
           FAIL_ROW(table,
                    "no column is known as the pickup's, but %s lies between "
                    "the request and the drop-off.\n"
                    "If rides start then, give --column 'pickup_time=%s'; to "
                    "time them from the request, --column pickup_time=none.",
                    table->header[latest].name, table->header[latest].name);
}
