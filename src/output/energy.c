#include "config.h"

#include "output/energy.h"

static void note_site_file(struct record *notes, const struct site_map *map,
                           const struct grid *grid)
{
    const struct settings first = grid_variant(grid, 0);
    struct words power = say("%s", "");
    double unpowered = 0;
    double least = INFINITY;
    double most = 0;

    for (const struct site *site = map->sites; site < map->sites + map->count;
         site++) {
        unpowered += isnan(site->kw) ? site->plugs : 0;
        least = fmin(least, site->kw);
        most = fmax(most, site->kw);
    }
    if (unpowered == 0)
        power = least == most ? say(" of %g kW", most)
                              : say(" of %g to %g kW", least, most);
    record_clause(notes, "Assumed", "%s%s at %s, as given",
                  say_many(first.values[SETTING_PLUGS], "plug").text,
                  power.text, say_many((double)map->count, "site").text);
    if (unpowered > 0 && grid->lists[SETTING_PLUG_POWER].count == 1)
        record_clause(notes, "Assumed", "%s for %s with no power given",
                      say_setting(&first, SETTING_PLUG_POWER).text,
                      say_many(unpowered, "plug").text);
}

void note_plugs(struct record *notes, const struct scenario *scenario,
                const struct grid *grid, bool has_daily_shifts)
{
    const struct settings first = grid_variant(grid, 0);
    struct words plugs = say("plugs");

    if (!is_electric(&first))
        return;
    if (grid->lists[SETTING_PLUGS].count == 1)
        plugs = say_many(first.values[SETTING_PLUGS], "plug");
    if (grid->lists[SETTING_PLUG_POWER].count == 1)
        plugs = say("%s of %s", plugs.text,
                    say_setting(&first, SETTING_PLUG_POWER).text);
    if (!scenario->sites.metres)
        note_site_file(notes, &scenario->sites, grid);
    else
        record_clause(notes, "Assumed", "%s where rides end", plugs.text);
    if (has_daily_shifts)
        record_clause(notes, "Assumed",
                      "a taxi for each shift, and no energy for getting to "
                      "its start");
    if (has_daily_shifts && isnan(first.values[SETTING_OFF_DUTY_POWER]))
        record_clause(notes, "Assumed",
                      "no charging off duty (see --off-duty-power)");
    if (!scenario->streets.are_mapped)
        record_clause(notes, "Assumed",
                      "with no map, a drive uses the energy of its time at %s",
                      say_speed(scenario->streets.speed).text);
}

struct words say_loan(const struct result results[], size_t count)
{
    const double loan = mean_loan(results, count);

    return loan > TRIFLING_LOAN ? say_percent(loan) : say("none");
}

bool ends_fuller(const struct result results[], size_t count)
{
    return mean_loan(results, count) < -LARGE_SHARE;
}

void describe_energy(struct record *notes, const struct result results[],
                     size_t count)
{
    const double borrowed = metric_mean(results, count, METRIC_ENERGY_BORROWED);
    const double charged = metric_mean(results, count, METRIC_ENERGY_CHARGED);
    const double after =
        metric_mean(results, count, METRIC_ENERGY_CHARGED_AFTER);
    const double out_of_range =
        metric_mean(results, count, METRIC_LOST_OUT_OF_RANGE);
    const double overnight =
        metric_mean(results, count, METRIC_ENERGY_OVERNIGHT);
    const double stranded = metric_mean(results, count, METRIC_STRANDED);

    if (isnan(borrowed))
        return;
    record_clause(notes, "Energy",
                  "%s used; %s kWh charged in the period, at up to %s, and %s "
                  "kWh after it",
                  say_mean(results, count, METRIC_ENERGY_USED).text,
                  say_count(charged - after).text,
                  say_mean(results, count, METRIC_PEAK_POWER).text,
                  say_count(after).text);
    if (metric_mean(results, count, METRIC_ENERGY_OFF_DUTY) > 0)
        record_clause(notes, "Energy", "%s of all that off duty",
                      say_mean(results, count, METRIC_ENERGY_OFF_DUTY).text);
    if (ends_fuller(results, count))
        record_clause(notes, "Energy",
                      "the batteries end %s kWh fuller than they began, so a "
                      "higher --start-charge may lower the peak",
                      say_count(-borrowed).text);
    if (!isnan(metric_mean(results, count, METRIC_CHARGER_WAIT_MEAN)))
        record_clause(notes, "Energy", "mean wait for a plug %s",
                      say_mean(results, count, METRIC_CHARGER_WAIT_MEAN).text);
    if (out_of_range > 0)
        record_clause(notes, "Energy",
                      "%s lost as beyond any taxi's range from the sites",
                      say_many(out_of_range, "ride").text);
    if (stranded > 0)
        record_clause(notes, "Energy",
                      "%s stranded, out of range of every site",
                      say_many(ceil(stranded), "taxi").text);
    if (overnight > 0)
        record_clause(notes, "Energy",
                      "%s must go back in before the next day's work",
                      say_mean(results, count, METRIC_ENERGY_OVERNIGHT).text);
    if (mean_loan(results, count) > TRIFLING_LOAN)
        record_clause(notes, "Energy",
                      "the batteries end %s kWh lower than they began, so this "
                      "service is on loan",
                      say_count(borrowed).text);
}

const char *loan_remedy(const struct findings *findings, size_t index)
{
    struct settings given = grid_variant(findings->grid, index);
    const double start = given.values[SETTING_START_CHARGE];

    given.values[SETTING_START_CHARGE] = NAN;
    if (start > given.values[SETTING_CHARGE_TO])
        return "they start fuller than a charge leaves them, so lower "
               "--start-charge or raise --charge-to";
    if (start > start_charge_of(&given))
        return "they start fuller than a working day leaves them, so lower "
               "--start-charge";
    if (findings->sizings[index].final.loan.mean < 3 * TRIFLING_LOAN)
        return "the plugs only just fail to put back the energy that it uses, "
               "so a few more may do";
    return "the plugs do not put back the energy that it uses, so add plugs or "
           "power";
}

const char *night_hint(const struct sizing *sizing)
{
    const struct period *period = &sizing->detail.breakdown.scenario->period;

    if (sizing->detail.variant.values[SETTING_CLOSED_FOR] > 0 ||
        period_closes(period) - period_opens(period) >
            DAY - SHORTEST_NIGHT * HOUR)
        return "";
    return " (if they charge after the service closes, give --closed-for)";
}

struct words say_beside_petrol(const struct sizing *sizing)
{
    const double more = sizing->final.taxis - sizing->on_petrol;

    if (isnan(more))
        return say("%s", "");
    if (!sizing->reached)
        return say("on petrol it takes %s", say_count(sizing->on_petrol).text);
    if (more == 0)
        return say("as many as on petrol");
    return say("%s (%s) %s than the %s on petrol", say_count(fabs(more)).text,
               say_percent(fabs(more) / sizing->on_petrol).text,
               more > 0 ? "more" : "fewer", say_count(sizing->on_petrol).text);
}

static void record_place(struct record *record, const struct demand *demand,
                         const struct spot *spot)
{
    if (demand->place_kind == ZONE_IDS) {
        record_text(record, "zone", demand->zones.items[spot->zone].name);
    } else if (demand->place_kind == METRES) {
        record_number(record, "x", round(spot->point.x * 1e3) / 1e3);
        record_number(record, "y", round(spot->point.y * 1e3) / 1e3);
    } else {
        const struct point degrees =
            unproject(&demand->projection, spot->point);

        record_number(record, "lat", round(degrees.y * 1e6) / 1e6);
        record_number(record, "lon", round(degrees.x * 1e6) / 1e6);
    }
}

void record_site(struct record *record, const struct profile *profile,
                 size_t site)
{
    const struct site_use *use = &profile->sites[site];

    record_text(record, "site",
                use->site.name ? use->site.name : say("%zu", site + 1).text);
    record_place(record, profile->scenario->demand, &use->site.spot);
    record_number(record, "plugs", use->site.plugs);
    record_number(record, "kw", use->site.kw);
    record_number(record, "visits", use->visits);
    record_metric(record, METRIC_ENERGY_CHARGED, "", use->kwh);
    record_number(record, "utilisation", use->mean_plugged / use->site.plugs);
    record_metric(record, METRIC_CHARGER_WAIT_MEAN, "",
                  use->waited / use->visits);
    record_number(record, "queue_mean", use->mean_queue);
    record_number(record, "queue_max", use->longest_queue);
}
