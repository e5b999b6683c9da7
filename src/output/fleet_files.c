#include "config.h"

#include "output/fleet_files.h"

#include "fleet/room.h"
#include "output/escape.h"

/* What a row has in place of a setting, or NaN. */
static double own_value(const struct shift *shift, enum setting setting)
{
    switch (setting) {
    case SETTING_SEATS:
        return shift->seats == NOT_GIVEN ? NAN : (double)shift->seats;
    case SETTING_ACCESSIBLE:
        return shift->wheelchairs == NOT_GIVEN ? NAN
                                               : (double)shift->wheelchairs;
    case SETTING_BATTERY:
        return shift->battery;
    case SETTING_START_CHARGE:
        return shift->charge;
    default:
        return NAN;
    }
}

struct own_values {
    double count, low, high;
};

static struct own_values own_values_in(const struct roster *roster,
                                       enum setting setting)
{
    struct own_values own = {0, INFINITY, -INFINITY};

    for (size_t i = 0; i < roster->count; i++) {
        const double value = own_value(&roster->shifts[i], setting);

        if (!isnan(value))
            own = (struct own_values){own.count + 1, smaller(value, own.low),
                                      larger(value, own.high)};
    }
    return own;
}

double share_overridden(const struct scenario *scenario, enum setting setting)
{
    double own = 0;
    double rows = 0;

    for (size_t i = 0; i < scenario->roster_count; i++) {
        own += own_values_in(&scenario->rosters[i], setting).count;
        rows += (double)scenario->rosters[i].count;
    }
    return own > 0 ? own / rows : 0;
}

/* ", 2 with 30 to 60 kWh batteries and 4 on petrol", or empty. */
static struct words say_batteries(const struct roster *roster,
                                  const struct settings *variant)
{
    const struct own_values own = own_values_in(roster, SETTING_BATTERY);
    const double rest = (double)roster->count - own.count;
    const bool has_petrol =
        is_electric(variant) && isnan(variant->values[SETTING_BATTERY]);

    if (own.count == 0)
        return say("%s", has_petrol ? ", on petrol" : "");

    const struct words size = own.low == own.high
                                  ? say("%g kWh", own.low)
                                  : say("%g to %g kWh", own.low, own.high);
    const struct words with = own.count == 1
                                  ? say("with a battery of %s", size.text)
                                  : say("with %s batteries", size.text);
    if (rest == 0)
        return say(", %s", with.text);
    return say(", %s %s%s", say_count(own.count).text, with.text,
               has_petrol ? say(" and %s on petrol", say_count(rest).text).text
                          : "");
}

void note_fleet_files(struct record *notes, const struct scenario *scenario,
                      const struct grid *grid)
{
    const struct settings first = grid_variant(grid, 0);

    for (size_t i = 0; i < grid->fleet_count; i++) {
        const struct fleet_file *file = &grid->fleets[i];
        const struct roster *roster = &scenario->rosters[i];
        const struct words taxis = say_many(file->taxis, "taxi");
        const struct words batteries = say_batteries(roster, &first);
        const double rows = (double)roster->count;

        if (rows == file->taxis)
            record_clause(notes, "Assumed", "%s from %s%s", taxis.text,
                          file->name, batteries.text);
        else
            record_clause(notes, "Assumed",
                          "%s from %s%s, with at most %s on duty",
                          say_many(rows, "shift").text, file->name,
                          batteries.text, taxis.text);
    }
}

static struct words say_time_of_day(double time)
{
    const long seconds = lround(time) % MINUTE;

    return seconds ? say("%s:%02ld", say_clock(time).text, seconds)
                   : say_clock(time);
}

/* In the unit that the same command line would read it in. */
static void put_place(FILE *out, const struct demand *demand,
                      struct place place)
{
    const double steps = demand->steps_per_unit;
    const double size = size_of_unit(demand->options.table.place_unit);
    /* Three decimals could be read as thousands. */
    const int decimals = size > 1 ? 7 : 4;

    if (demand->place_kind == ZONE_IDS)
        put_csv(out, demand->zones.items[place.x].name);
    else if (demand->place_kind == LAT_LON)
        fprintf(out, "%.7f,%.7f", place.y / steps, place.x / steps);
    else
        fprintf(out, "%.*f,%.*f", decimals, place.x / steps / size, decimals,
                place.y / steps / size);
}

static bool skips_days(const struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++)
        if (roster->shifts[i].weekdays != EVERY_WEEKDAY)
            return true;
    return false;
}

void put_fleet_file(FILE *out, const struct shift_plan *plan)
{
    const struct demand *demand = plan->scenario.demand;
    const struct roster *roster = &plan->rosters[plan->chosen];
    const struct settings *variant = &plan->detail.variant;
    const struct rooms rooms = rooms_of(&plan->scenario, variant);
    const bool has_days = skips_days(roster);
    const bool has_seats = isfinite(variant->values[SETTING_SEATS]);
    const bool has_wheelchairs = !isnan(variant->values[SETTING_ACCESSIBLE]);

    fprintf(out, "shift_start,shift_end,%s%s%s%s%s\n", place_columns(demand),
            has_days ? ",days" : "", has_seats ? ",seats" : "",
            has_wheelchairs ? ",wheelchairs" : "",
            is_electric(variant) ? ",battery_kwh" : "");
    for (uint32_t i = 0; i < roster->count; i++) {
        const struct shift *shift = &roster->shifts[i];
        const struct load room = room_in(&rooms, i);

        fprintf(out, "%s,%s,", say_time_of_day(shift->start).text,
                say_time_of_day(shift->end).text);
        put_place(out, demand, shift->place);
        if (has_days)
            fprintf(out, ",%s", say_weekdays(shift->weekdays).text);
        if (has_seats)
            fprintf(out, ",%d", room.passengers);
        if (has_wheelchairs)
            fprintf(out, ",%d", room.wheelchairs);
        if (is_electric(variant))
            fprintf(out, ",%.4f", variant->values[SETTING_BATTERY]);
        putc('\n', out);
    }
}
