#include "config.h"

#include "output/comparison.h"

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

/* The first cells of a row. Gives the end of them. */
static struct words *say_settings(const struct findings *findings, size_t row,
                                  struct words *cell)
{
    const size_t index = row ? row - 1 : 0;
    const struct settings variant = grid_variant(findings->grid, index);

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (findings->grid->lists[setting].count > 1)
            *cell++ = row ? say_in_grid(findings->grid, &variant, setting)
                          : say("%s", setting_kinds[setting].label);
    if (findings->grid->fleet_count > 1) {
        *cell++ = row ? say_setting(&variant, SETTING_TAXIS) : say("taxis");
        *cell++ =
            row ? say_mean(results_for(findings, index),
                           replications_for(findings, index), METRIC_TAXI_HOURS)
                : say("hours");
    }
    return cell;
}

static struct words say_answer(const struct sizing *sizing)
{
    if (sizing->reached)
        return say_count(sizing->final.taxis);
    return say("%s",
               borrows(&sizing->final) ? "too few plugs" : "out of reach");
}

size_t table_row(const struct findings *findings, size_t row,
                 struct words cells[MOST_TABLE_COLUMNS])
{
    const size_t index = row ? row - 1 : 0;
    const size_t baseline = baseline_of(findings->grid, index);
    const size_t replications = replications_for(findings, index);
    const struct sizing *sizing =
        findings->sizings ? &findings->sizings[index] : NULL;
    const struct result *results = results_for(findings, index);
    const struct settings variant = grid_variant(findings->grid, index);
    struct words *cell = say_settings(findings, row, cells);

    if (sizing) {
        *cell++ = row ? say_answer(sizing) : say("taxis");
        *cell++ =
            !row ? say("at least")
                 : say_count(sizing->reached ? (double)sizing->fewest : NAN);
    }
    if (sizing && is_electric(&variant))
        *cell++ = row ? say_count(sizing->on_petrol) : say("petrol");
    *cell++ = row ? say_margin(metric_estimate(results, replications,
                                               METRIC_SERVICE_LEVEL),
                               "")
                  : say("on time, %%");
    if (!sizing)
        *cell++ =
            !row ? name_baseline(findings->grid)
            : index != baseline
                ? say_margin(sweep_difference(findings->sweep, index, baseline,
                                              METRIC_SERVICE_LEVEL),
                             "+")
                : say("-");
    *cell++ = row ? say_percent(1 - metric_estimate(results, replications,
                                                    METRIC_SERVED_SHARE)
                                        .mean)
                  : say("lost");
    *cell++ = row ? say_mean(results, replications, METRIC_WAIT_MEAN)
                  : say("mean wait");
    if (findings->grid->lists[SETTING_ACCESSIBLE].count > 1)
        *cell++ = row ? say_mean(results, replications, METRIC_WHEELCHAIR_LEVEL)
                      : say("wheelchairs");
    if (is_electric(&variant) && !sizing)
        *cell++ = row ? say_loan(results, replications) : say("loan");
    if (has_costs(&variant))
        *cell++ =
            row ? say_mean(results, replications, METRIC_COST) : say("cost");
    return (size_t)(cell - cells);
}
