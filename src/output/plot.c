/* Small charts made of characters. */
#include "config.h"

#include "output/terminal.h"

#include "base/order.h"
#include "output/promise.h"
#include "output/shifts.h"

#include <stdlib.h>

enum { PLOT_WIDTH = 60, BAR_WIDTH = 44, MOST_BARS = 8, FEWEST_TO_PLOT = 20 };

static const char *block(const struct terminal *terminal, double fill)
{
    static const char *const blocks[] = {" ",      "\u2581", "\u2582",
                                         "\u2583", "\u2584", "\u2585",
                                         "\u2586", "\u2587", "\u2588"};
    static const char *const ascii[] = {" ", "_", "_", ".", ".",
                                        ":", ":", "#", "#"};
    const int eighths = (int)ceil(clamp(fill, 0, 1) * 8);

    return terminal->unicode ? blocks[eighths] : ascii[eighths];
}

static void plot_rows(const struct terminal *terminal, const char *label,
                      const double values[], size_t count, int rows,
                      const char *style)
{
    double peak = 0;

    for (size_t i = 0; i < count; i++)
        peak = larger(peak, values[i]);
    for (int row = rows; row-- > 0;) {
        fprintf(terminal->out, "%-*s%7s |", LABEL_WIDTH - 1,
                row == rows - 1 ? label : "",
                row == rows - 1 ? say_count(peak).text : "");
        set_style(terminal, style);
        for (size_t i = 0; i < count; i++)
            fputs(block(terminal, peak > 0 ? values[i] / peak * rows - row : 0),
                  terminal->out);
        set_style(terminal, PLAIN);
        putc('\n', terminal->out);
    }
}

void plot_over_time(const struct terminal *terminal,
                    const struct profile *profile)
{
    const struct demand *demand = profile->scenario->demand;
    const size_t merged = (profile->bin_count + PLOT_WIDTH - 1) / PLOT_WIDTH;
    const size_t groups = (profile->bin_count + merged - 1) / merged;
    const size_t width = PLOT_WIDTH / groups * groups;
    double rates[PLOT_WIDTH];
    double late[PLOT_WIDTH];

    if (profile->scenario->period.count < FEWEST_TO_PLOT)
        return;
    for (size_t i = 0; i < width; i++) {
        const size_t first = i * groups / width * merged;
        struct service sum = {0};
        size_t bin = first;

        for (; bin < first + merged && bin < profile->bin_count; bin++)
            service_join(&sum, &profile->bins[bin].service);

        const double seconds = (double)(bin - first) * profile->bin_width;
        rates[i] = sum.requests / seconds * HOUR;
        late[i] = badly_served(&sum) / seconds * HOUR;
    }

    const double end =
        profile->start + (double)profile->bin_count * profile->bin_width;
    const bool dated = end - profile->start >= DAY;
    const struct words left =
        dated ? say_moment(demand, profile->start) : say_clock(profile->start);
    const struct words right = dated ? say_moment(demand, end) : say_clock(end);
    putc('\n', terminal->out);
    /* Notes on a file take lines too, and all must fit one screen. */
    const int spare = demand->readings.count == 0;
    plot_rows(terminal, "requests/h", rates, width, 2 + spare, PLAIN);
    plot_rows(terminal, "late, lost", late, width, 1 + spare, ALERT);
    fprintf(terminal->out, "%*s%s %*s\n", LABEL_WIDTH + 8, "", left.text,
            (int)larger((double)width - (double)strlen(left.text) - 1, 0),
            right.text);
}

void plot_curve(const struct terminal *terminal, const struct sizing *sizing)
{
    const double target = sizing->detail.variant.values[SETTING_SHARE];
    size_t standing = 0;
    double lowest = target;

    for (size_t i = 0; i < sizing->curve_count; i++) {
        standing += trial_stands(sizing, i);
        lowest = smaller(sizing->curve[i].level.mean, lowest);
    }

    const double floor_level = larger(ceil(lowest * 10) / 10 - 0.1, 0);
    const int mark =
        (int)lround((target - floor_level) / (1 - floor_level) * BAR_WIDTH);
    fprintf(terminal->out, "\n%9s  %-*s100%%\n", "taxis", BAR_WIDTH - 4,
            say("%.0f%% on time; | marks the target", floor_level * 100).text);
    for (size_t i = 0, seen = 0; i < sizing->curve_count; i++) {
        const struct trial *trial = &sizing->curve[i];
        const bool is_answer = trial->taxis == sizing->final.taxis;
        const char *fault = other_fault(trial, &sizing->detail.variant);
        const double length =
            (trial->level.mean - floor_level) / (1 - floor_level) * BAR_WIDTH;

        if (!trial_stands(sizing, i))
            continue;
        seen++;
        if (!is_answer && seen < standing &&
            (seen - 1) % (standing / MOST_BARS + 1) != 0)
            continue;
        set_style(terminal, is_answer ? BOLD : PLAIN);
        fprintf(terminal->out, "%9s  ", say_count(trial->taxis).text);
        for (int x = 1; x <= BAR_WIDTH; x++)
            fputs(x == mark ? "|"
                            : block(terminal, x - 0.5 <= length ? 0.875 : 0),
                  terminal->out);
        fprintf(terminal->out, " %6s%s", say_percent(trial->level.mean).text,
                is_answer && sizing->reached ? "  <- the answer" : "");
        if (fault)
            fprintf(terminal->out, "  %s", fault);
        set_style(terminal, PLAIN);
        putc('\n', terminal->out);
    }
}

/* The bar is the taxis on duty, and the mark the requests, each to its peak. */
static void plot_hour(const struct terminal *terminal, double on_duty,
                      double requests, int width)
{
    const int mark = (int)lround(requests * width);

    for (int x = 1; x <= mark || x - 0.5 <= on_duty * width; x++)
        fputs(x == mark
                  ? "|"
                  : block(terminal, x - 0.5 <= on_duty * width ? 0.875 : 0),
              terminal->out);
}

void plot_plan(const struct terminal *terminal, const struct shift_plan *plan)
{
    static const char legend[] = "on duty; | is demand";
    struct words cells[MOST_PLAN_COLUMNS];
    int widths[MOST_PLAN_COLUMNS] = {0};
    const double busiest = most_requests_an_hour(plan);

    for (size_t row = 0; row <= HOURS_A_DAY; row++)
        for (size_t i = plan_row(plan, row, cells); i-- > 0;)
            widths[i] = (int)larger(widths[i], (double)strlen(cells[i].text));
    putc('\n', terminal->out);
    for (size_t row = 0; row <= HOURS_A_DAY; row++) {
        const size_t count = plan_row(plan, row, cells);
        const double on_duty = row ? on_duty_in(&plan->timetable, row - 1) : 0;
        const double requests = row ? requests_in_hour(plan, row - 1) : 0;
        int room = LINE_WIDTH;

        if (count == 0)
            continue;
        for (size_t i = 0; i < count; i++)
            room -= fprintf(terminal->out, "%*s  ", widths[i], cells[i].text);
        if (room >= (int)sizeof legend) {
            fputs(row ? "" : legend, terminal->out);
            plot_hour(terminal, on_duty / plan->final.taxis, requests / busiest,
                      room);
        }
        putc('\n', terminal->out);
    }

    char *key = plan_table_key(plan);
    if (key)
        fprintf(terminal->out, "%s\n", key);
    free(key);
}
