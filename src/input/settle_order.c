/* What the order of each row's times says about the columns that hold them. */
#include "config.h"

#include "input/settle.h"

#include "base/calendar.h"
#include "input/names.h"

/* Of the first rows that have a time in both of two columns. */
struct order {
    const struct table *table;
    int first, second;
    size_t earlier, level, later; /* the first time, against the second */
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

    if (first.kind == TIME_OF_DAY || second.kind == TIME_OF_DAY)
        gap = remainder(gap, DAY);
    order->earlier += gap > 0;
    order->level += gap == 0;
    order->later += gap < 0;
}

static struct order order_of(struct table *table, int first, int second)
{
    struct order order = {.table = table, .first = first, .second = second};

    if (first != ABSENT && second != ABSENT)
        csv_preview(&table->csv, compare_row, &order);
    return order;
}

static bool comes_before(struct table *table, int first, int second)
{
    const struct order order = order_of(table, first, second);

    return order.earlier > order.level + order.later;
}

static bool comes_by(struct table *table, int first, int second)
{
    const struct order order = order_of(table, first, second);

    return order.earlier + order.level > order.later;
}

static bool holds_arrivals(const struct column *column)
{
    return mentions(cell_of(column->name), "arriv") &&
           spells_role(cell_of(column->name), ROLE_DROPOFF_TIME);
}

/* An arrival ends the ride; but one before the ride is the taxi's. */
void settle_arrival(struct table *table)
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
        comes_by(table, at[ROLE_REQUEST_TIME], arrival) &&
        (has_role(columns, ROLE_PICKUP_TIME)
             ? comes_by(table, arrival, at[ROLE_PICKUP_TIME])
             : comes_before(table, arrival, at[ROLE_DROPOFF_TIME])))
        columns->position[ROLE_ON_SCENE_TIME] = arrival;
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
        if (comes_before(table, latest, i) && comes_before(table, i, end))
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
