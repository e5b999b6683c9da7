#include "config.h"

#include "output/comparison.h"

#include "fleet/room.h"
#include "output/energy.h"

static struct words say_margin(struct estimate estimate, const char *sign)
{
    if (isnan(estimate.mean))
        return say("-");

    const struct words mean = say("%s%.1f", estimate.mean >= 0 ? sign : "",
                                  100 * estimate.mean + 0.0);
    return isnan(estimate.low) ? mean
                               : say("%s (%.1f to %.1f)", mean.text,
                                     100 * estimate.low, 100 * estimate.high);
}

/* With one factor, or several that are all compared, that is the first row. */
static struct words name_baseline(const struct grid *grid)
{
    const struct settings first = grid_variant(grid, 0);
    struct words name = say("against");

    if (baseline_of(grid, grid_size(grid) - 1) == 0)
        return say("against the first");
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (is_compared(grid, setting))
            name = say("%s %s", name.text, say_setting(&first, setting).text);
    return name;
}

/* The header is built like the first variant's row, but takes the headings. */
struct row {
    bool is_header;
    struct words *cells;
    size_t count;
};

static void add(struct row *row, const char *heading, struct words value)
{
    row->cells[row->count++] = row->is_header ? say("%s", heading) : value;
}

/* A share of a small fleet says little, so its number stands beside it. */
static struct words say_cell(const struct findings *findings, size_t index,
                             enum setting setting)
{
    const struct settings variant = grid_variant(findings->grid, index);
    const struct words value = say_in_grid(findings->grid, &variant, setting);
    const double taxis = findings->sizings
                             ? findings->sizings[index].final.taxis
                             : variant.values[SETTING_TAXIS];

    if (setting != SETTING_ACCESSIBLE || findings->grid->fleet_count > 0)
        return value;
    return say("%s (%s of %s)", value.text,
               say_count(accessible_among(taxis, variant.values[setting])).text,
               say_count(taxis).text);
}

static void add_settings(struct row *row, const struct findings *findings,
                         size_t index)
{
    const struct grid *grid = findings->grid;
    const struct settings variant = grid_variant(grid, index);

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (grid->lists[setting].count > 1)
            add(row, setting_kinds[setting].label,
                say_cell(findings, index, setting));
    if (grid->fleet_count > 1) {
        add(row, "taxis", say_setting(&variant, SETTING_TAXIS));
        add(row, "hours",
            say_mean(results_for(findings, index),
                     replications_for(findings, index), METRIC_TAXI_HOURS));
    }
}

static struct words say_answer(const struct sizing *sizing)
{
    if (sizing->reached)
        return say_count(sizing->final.taxis);
    return say("%s", fewest_on_loan(sizing) > 0 ? "runs down" : "out of reach");
}

static void add_sizing(struct row *row, const struct sizing *sizing,
                       const struct settings *variant)
{
    add(row, "taxis", say_answer(sizing));
    add(row, "at least",
        say_count(sizing->reached ? (double)sizing->fewest : NAN));
    if (is_electric(variant))
        add(row, "petrol", say_count(sizing->on_petrol));
}

static struct words say_difference(const struct findings *findings,
                                   size_t index)
{
    const size_t baseline = baseline_of(findings->grid, index);

    if (index == baseline)
        return say("-");
    return say_margin(sweep_difference(findings->sweep, index, baseline,
                                       METRIC_SERVICE_LEVEL),
                      "+");
}

static bool has_wheelchair_riders(const struct findings *findings)
{
    return metric_mean(results_for(findings, 0), replications_for(findings, 0),
                       METRIC_WHEELCHAIR_REQUESTS) > 0;
}

size_t table_row(const struct findings *findings, size_t number,
                 struct words cells[MOST_TABLE_COLUMNS])
{
    const size_t index = number > 0 ? number - 1 : 0;
    const struct settings variant = grid_variant(findings->grid, index);
    const struct result *results = results_for(findings, index);
    const size_t count = replications_for(findings, index);
    struct row row = {.is_header = number == 0, .cells = cells};

    add_settings(&row, findings, index);
    if (findings->sizings)
        add_sizing(&row, &findings->sizings[index], &variant);
    add(&row, "on time, %",
        say_margin(metric_estimate(results, count, METRIC_SERVICE_LEVEL), ""));
    if (!findings->sizings)
        add(&row, name_baseline(findings->grid).text,
            say_difference(findings, index));
    add(&row, "lost",
        say_percent(1 - metric_mean(results, count, METRIC_SERVED_SHARE)));
    add(&row, "mean wait", say_mean(results, count, METRIC_WAIT_MEAN));
    if (has_wheelchair_riders(findings))
        add(&row, "wheelchairs on time",
            say_mean(results, count, METRIC_WHEELCHAIR_LEVEL));
    if (is_electric(&variant) && !findings->sizings)
        add(&row, "loan", say_loan(results, count));
    if (has_costs(&variant))
        add(&row, "cost", say_mean(results, count, METRIC_COST));
    return row.count;
}
