/* The grid lines of a chart, and their labels. */
#include "config.h"

#include "output/report/chart.h"

#include "base/memory.h"
#include "base/order.h"

enum { X_TICKS = 7, Y_TICKS = 5, LONGEST_MONTH = 31 * DAY };

double round_step(double least)
{
    const double power = pow(10, floor(log10(least)));
    const double digit = least / power * (1 - 1e-9);

    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static double tick_step(const struct axis *axis, int ticks)
{
    static const int times[] = {
        1,      2,          5,          10,          15,          30,
        MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
        HOUR,   2 * HOUR,   3 * HOUR,   4 * HOUR,    6 * HOUR,    12 * HOUR,
        DAY,    2 * DAY,    7 * DAY,    14 * DAY};
    const double least = larger((axis->high - axis->low) / ticks,
                                axis->kind == AXIS_CLOCK ? MINUTE : 0);

    if (axis->kind != AXIS_CLOCK && axis->kind != AXIS_DURATION)
        return round_step(larger(least, axis->kind == AXIS_WHOLE ? 1 : 0));
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (times[i] >= least)
            return times[i];
    return DAY * round_step(least / DAY);
}

static bool is_date(const struct axis *axis, double value)
{
    return axis->kind == AXIS_CLOCK && fmod(value, DAY) == 0 &&
           axis->high - axis->low > DAY;
}

static struct words say_tick(const struct axis *axis, double value, double step)
{
    if (axis->kind == AXIS_PERCENT)
        return say("%g%%", round(value * 1e6) / 1e4);
    if (axis->kind == AXIS_DURATION)
        return value == 0      ? say("0")
               : step < MINUTE ? say("%.0f s", value)
                               : say_duration(value);
    if (axis->kind == AXIS_CLOCK)
        return is_date(axis, value) ? say_date(axis->demand, value)
                                    : say_clock(value);
    return step < 1 ? say("%g", round(value / step) * step) : say_count(value);
}

static void put_y_tick(const struct chart *chart, double value,
                       struct words label)
{
    const double y = down(chart, value);

    fprintf(chart->out,
            "<line class=\"grid\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
            "<text class=\"row\" x=\"-6\" dy=\"4\" y=\"%.2f%%\">%s</text>\n",
            y, y, y, label.text);
}

/* A narrow screen leaves out the labels that are spare. */
static void put_x_tick(const struct chart *chart, double value,
                       struct words label, bool is_spare)
{
    const double x = across(chart, value);

    fprintf(chart->out,
            "<line class=\"grid\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>"
            "<text class=\"tick%s\" x=\"%.2f%%\" y=\"100%%\" dy=\"17\">"
            "%s</text>\n",
            x, x, is_spare ? " spare" : "", x, label.text);
}

static void put_month_ticks(const struct chart *chart)
{
    const struct axis *axis = &chart->x;
    const double least = (axis->high - axis->low) / X_TICKS / LONGEST_MONTH;
    const int months = least <= 3   ? (int)ceil(least)
                       : least <= 6 ? 6
                                    : 12 * (int)ceil(least / 12);

    for (long day = lround(ceil(axis->low / DAY));
         (double)day * DAY < axis->high; day++) {
        const double time = (double)day * DAY;
        const struct date date = seconds_to_date(axis->demand->epoch + time);
        const int month = 12 * date.year + date.month - 1;

        if (date.day == 1 && month % months == 0)
            put_x_tick(chart, time, say_month(axis->demand, time),
                       month / months % 2 != 0);
    }
}

static void put_ticks(const struct chart *chart, const struct axis *axis,
                      double step)
{
    const double first = ceil(axis->low / step - 1e-9);
    const int count = (int)(floor(axis->high / step + 1e-9) - first) + 1;

    if (axis->kind == AXIS_CLOCK && step > 14 * DAY &&
        axis->demand->clock == CALENDAR_TIME) {
        put_month_ticks(chart);
        return;
    }
    for (int i = 0; i < count && axis->kind != AXIS_NONE; i++) {
        const double value = (first + i) * step + 0.0;
        const struct words label = say_tick(axis, value, step);

        if (axis == &chart->y)
            put_y_tick(chart, value, label);
        /* A date at the very end would name a day that is not shown. */
        else if (!is_date(axis, value) || value < axis->high)
            put_x_tick(chart, value, label,
                       count > 5 && fmod(first + i, 2) != 0);
    }
}

double round_y_axis(struct chart *chart)
{
    const double step = tick_step(&chart->y, Y_TICKS);

    if (chart->y.kind != AXIS_NONE) {
        chart->y.low = floor(chart->y.low / step + 1e-9) * step;
        chart->y.high = ceil(chart->y.high / step - 1e-9) * step;
    }
    return step;
}

void put_axes(const struct chart *chart, double y_step)
{
    put_ticks(chart, &chart->y, y_step);
    put_ticks(chart, &chart->x, tick_step(&chart->x, X_TICKS));
}
