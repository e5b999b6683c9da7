/*
 * A linear programme, solved by the dual simplex method. Rounding its running
 * totals up makes it whole, and with one length also optimal (Bartholdi, Orlin
 * and Ratliff, Operations Research 28, 1980). A second programme also puts a
 * small price on the most that are ever on duty, which staggers the overlaps.
 */
#include "config.h"

#include "study/cover.h"

#include "base/memory.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

#define ROUNDING 1e-6
/* Both only break ties: they are too little to be worth a longer shift. */
#define NEEDLESS_HOUR_COST 2e-3 /* on duty while no taxi is needed */
#define PEAK_COST (3 * NEEDLESS_HOUR_COST)

/*
 * A row for each hour's need, then one for its room under the peak. A column
 * for each row's surplus, one for the peak, and one for each length and start.
 */
enum {
    MOST_ROWS = 2 * HOURS_A_DAY,
    PEAK_COLUMN = MOST_ROWS,
    MOST_COLUMNS = PEAK_COLUMN + 1 + HOURS_A_DAY * MOST_LENGTHS
};

struct tableau {
    size_t row_count, columns;
    struct row {
        double factors[MOST_COLUMNS], value;
        size_t basic;
    } rows[MOST_ROWS], costs;
};

static size_t column_of(size_t length, size_t start)
{
    return PEAK_COLUMN + 1 + length * HOURS_A_DAY + start;
}

static double time_into(size_t start, size_t hour)
{
    return (double)((hour + HOURS_A_DAY - start) % HOURS_A_DAY) * HOUR;
}

/* If only for a part of that hour. */
static bool is_on_duty(double length, size_t start, size_t hour)
{
    return time_into(start, hour) < length;
}

static bool covers(double length, size_t start, size_t hour)
{
    return time_into(start, hour) + HOUR <= length;
}

static double cost_of(double length, size_t start, const uint32_t needs[])
{
    double cost = length / HOUR;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        if (needs[hour] == 0 && is_on_duty(length, start, hour))
            cost += NEEDLESS_HOUR_COST;
    return cost;
}

static struct tableau *set_out(const struct timetable *timetable,
                               const uint32_t needs[])
{
    struct tableau *tableau = allocate(1, sizeof *tableau);

    tableau->row_count = HOURS_A_DAY;
    tableau->columns = column_of(timetable->length_count, 0);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        struct row *row = &tableau->rows[hour];

        row->basic = hour;
        row->factors[hour] = 1;
        row->value = -(double)needs[hour];
        for (size_t i = 0; i < timetable->length_count; i++) {
            const double length = timetable->lengths[i];

            tableau->costs.factors[column_of(i, hour)] =
                cost_of(length, hour, needs);
            for (size_t start = 0; start < HOURS_A_DAY; start++)
                if (covers(length, start, hour))
                    row->factors[column_of(i, start)] = -1;
        }
    }
    return tableau;
}

static void price_the_peak(struct tableau *tableau,
                           const struct timetable *timetable)
{
    tableau->costs.factors[PEAK_COLUMN] = PEAK_COST;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        struct row *row = &tableau->rows[tableau->row_count];

        row->basic = tableau->row_count++;
        row->factors[row->basic] = 1;
        row->factors[PEAK_COLUMN] = -1;
        for (size_t i = 0; i < timetable->length_count; i++)
            for (size_t start = 0; start < HOURS_A_DAY; start++)
                if (is_on_duty(timetable->lengths[i], start, hour))
                    row->factors[column_of(i, start)] = 1;
    }
}

/* Ties go to the lowest column, here and below, so that it cannot cycle. */
static struct row *row_to_mend(struct tableau *tableau)
{
    struct row *chosen = NULL;

    for (struct row *row = tableau->rows;
         row < tableau->rows + tableau->row_count; row++)
        if (row->value < -ROUNDING && (!chosen || row->basic < chosen->basic))
            chosen = row;
    return chosen;
}

static size_t cheapest_column(const struct tableau *tableau,
                              const struct row *row)
{
    double least = INFINITY;
    size_t cheapest = 0;

    for (size_t i = 0; i < tableau->columns; i++) {
        if (row->factors[i] > -ROUNDING)
            continue;

        const double price = tableau->costs.factors[i] / -row->factors[i];
        if (price < least - ROUNDING) {
            least = price;
            cheapest = i;
        }
    }
    assert(isfinite(least));
    return cheapest;
}

static void eliminate(struct row *row, const struct row *pivot, size_t columns)
{
    const double times = row->factors[pivot->basic];

    for (size_t i = 0; i < columns; i++)
        row->factors[i] -= times * pivot->factors[i];
    row->value -= times * pivot->value;
}

static void solve(struct tableau *tableau)
{
    for (struct row *pivot; (pivot = row_to_mend(tableau));) {
        pivot->basic = cheapest_column(tableau, pivot);

        const double factor = pivot->factors[pivot->basic];
        for (size_t i = 0; i < tableau->columns; i++)
            pivot->factors[i] /= factor;
        pivot->value /= factor;
        for (size_t i = 0; i < tableau->row_count; i++)
            if (&tableau->rows[i] != pivot)
                eliminate(&tableau->rows[i], pivot, tableau->columns);
        eliminate(&tableau->costs, pivot, tableau->columns);
    }
}

static void round_up(struct timetable *timetable, const struct tableau *tableau)
{
    double shifts[MOST_COLUMNS] = {0};

    for (size_t i = 0; i < tableau->row_count; i++)
        shifts[tableau->rows[i].basic] = tableau->rows[i].value;
    for (size_t i = 0; i < timetable->length_count; i++) {
        double exact = 0;
        uint32_t whole = 0;

        for (size_t start = 0; start < HOURS_A_DAY; start++) {
            exact += shifts[column_of(i, start)];
            timetable->starts[i][start] = 0;
            if (exact - ROUNDING > whole)
                timetable->starts[i][start] =
                    (uint32_t)ceil(exact - ROUNDING) - whole;
            whole += timetable->starts[i][start];
        }
    }
}

/* HOURS_A_DAY if there is none. */
static size_t first_short_hour(const struct timetable *timetable,
                               const uint32_t needs[])
{
    size_t hour = 0;

    while (hour < HOURS_A_DAY && on_duty_in(timetable, hour) >= needs[hour])
        hour++;
    return hour;
}

/* Rounding several lengths apart can leave an hour short, or a shift spare. */
static void mend(struct timetable *timetable, const uint32_t needs[])
{
    size_t shortest = 0;

    for (size_t i = 0; i < timetable->length_count; i++)
        if (timetable->lengths[i] < timetable->lengths[shortest])
            shortest = i;
    for (size_t hour;
         (hour = first_short_hour(timetable, needs)) < HOURS_A_DAY;)
        timetable->starts[shortest][hour]++;
    for (size_t i = 0; i < timetable->length_count; i++)
        for (size_t start = 0; start < HOURS_A_DAY; start++) {
            if (timetable->starts[i][start] == 0)
                continue;
            timetable->starts[i][start]--;
            if (first_short_hour(timetable, needs) < HOURS_A_DAY)
                timetable->starts[i][start]++;
        }
}

static void cover(struct timetable *timetable, const uint32_t needs[],
                  bool staggers)
{
    struct tableau *tableau = set_out(timetable, needs);

    if (staggers)
        price_the_peak(tableau, timetable);
    solve(tableau);
    round_up(timetable, tableau);
    mend(timetable, needs);
    free(tableau);
}

static uint32_t peak_of(const struct timetable *timetable)
{
    uint32_t peak = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        uint32_t count = 0;

        for (size_t i = 0; i < timetable->length_count; i++)
            for (size_t start = 0; start < HOURS_A_DAY; start++)
                if (is_on_duty(timetable->lengths[i], start, hour))
                    count += timetable->starts[i][start];
        if (count > peak)
            peak = count;
    }
    return peak;
}

/* Rounding can make either programme's answer the dearer. */
void cover_needs(struct timetable *timetable, const uint32_t needs[HOURS_A_DAY])
{
    struct timetable staggered = *timetable;

    cover(timetable, needs, false);
    cover(&staggered, needs, true);
    if (hours_a_day(&staggered) <= hours_a_day(timetable) + ROUNDING &&
        peak_of(&staggered) < peak_of(timetable))
        *timetable = staggered;
}

uint32_t starts_at(const struct timetable *timetable, size_t hour)
{
    uint32_t count = 0;

    for (size_t i = 0; i < timetable->length_count; i++)
        count += timetable->starts[i][hour];
    return count;
}

uint32_t on_duty_in(const struct timetable *timetable, size_t hour)
{
    uint32_t count = 0;

    for (size_t i = 0; i < timetable->length_count; i++)
        for (size_t start = 0; start < HOURS_A_DAY; start++)
            if (covers(timetable->lengths[i], start, hour))
                count += timetable->starts[i][start];
    return count;
}

uint32_t shifts_of_length(const struct timetable *timetable, size_t length)
{
    uint32_t count = 0;

    for (size_t start = 0; start < HOURS_A_DAY; start++)
        count += timetable->starts[length][start];
    return count;
}

uint32_t shifts_a_day(const struct timetable *timetable)
{
    uint32_t count = 0;

    for (size_t i = 0; i < timetable->length_count; i++)
        count += shifts_of_length(timetable, i);
    return count;
}

double hours_a_day(const struct timetable *timetable)
{
    double hours = 0;

    for (size_t i = 0; i < timetable->length_count; i++)
        hours += shifts_of_length(timetable, i) * timetable->lengths[i] / HOUR;
    return hours;
}
