/* Holds the rides, as they were read, against what a taxi can do. */
#include "config.h"

#include "input/cleaning.h"

#include "base/memory.h"
#include "base/words.h"
#include "input/box.h"

#include <stdlib.h>

enum { SAMPLE_SIZE = 1000, ENOUGH = 20 };

#define KM_H (1 / 3.6)
#define CITY_SPEED (15 * KM_H) /* in a straight line */
#define LONGEST_USUAL_RIDE 500e3
#define CIRCUITY 1.22 /* midway between a straight line and city streets */

static size_t sample_step(const struct demand *demand)
{
    return demand->count / SAMPLE_SIZE + 1;
}

/* In metres; NaN where places cannot be measured. */
static double straight_line(const struct demand *demand,
                            const struct trip *trip)
{
    if (!is_known(trip->origin) || !is_known(trip->dest))
        return NAN;
    if (demand->place_kind != ZONE_IDS)
        return distance(demand_point(demand, trip->origin),
                        demand_point(demand, trip->dest));

    const struct zone *from = &demand->zones.items[trip->origin.x];
    const struct zone *to = &demand->zones.items[trip->dest.x];
    if (!from->sightings || !to->sightings)
        return NAN;
    if (demand->zones.centres_in_metres)
        return distance(from->centre, to->centre);

    const struct projection map = projection_at(from->centre);
    return distance(project(&map, to->centre), (struct point){0, 0});
}

/* The median of the distances, as recorded, over the straight lines. */
static double recorded_over_straight(const struct demand *demand, size_t fewest)
{
    double ratios[SAMPLE_SIZE];
    size_t count = 0;

    for (size_t i = 0; i < demand->count; i += sample_step(demand)) {
        const double ratio =
            row_value(&demand->distances, demand->trips[i].row) /
            straight_line(demand, &demand->trips[i]);

        if (ratio > 0 && isfinite(ratio))
            ratios[count++] = ratio;
    }
    return count >= fewest ? median(ratios, count) : NAN;
}

void demand_fit_distances(struct demand *demand)
{
    if (demand->distance_unit > 0 || demand->distances.count == 0)
        return;

    const double ratio = recorded_over_straight(demand, 1);
    if (isnan(ratio))
        return;

    const struct file_unit *unit = nearest_unit(CIRCUITY / ratio, OF_LENGTH);
    demand->distance_unit = unit->size;
    for (size_t i = 0; i < demand->readings.count; i++)
        demand->readings.files[i].units[ROLE_DISTANCE] = unit->symbol;
}

/* Medians of the rides that go somewhere; NaN where there are none. */
struct usual_ride {
    double metres, speed;
    size_t lengths; /* how many differ, which a table made by hand has few of */
};

static struct usual_ride find_usual_ride(const struct demand *demand)
{
    double metres[SAMPLE_SIZE];
    double speeds[SAMPLE_SIZE];
    struct keymap lengths = {0};
    size_t moving = 0;
    size_t timed = 0;

    for (size_t i = 0; i < demand->count; i += sample_step(demand)) {
        const struct trip *trip = &demand->trips[i];
        const double straight = straight_line(demand, trip);
        const double length = isnan(straight)
                                  ? demand_recorded_metres(demand, trip->row)
                                  : straight;

        if (!(length > 0))
            continue;
        keymap_add(&lengths, hash_bytes(0, &length, sizeof length));
        metres[moving++] = length;
        if (!isnan(trip->ride))
            speeds[timed++] = length / trip->ride;
    }
    free(lengths.slots);
    return (struct usual_ride){median(metres, moving),
                               timed > 1 ? median(speeds, timed) : NAN,
                               lengths.count};
}

/* Around most of the places, since a few may be junk. */
static struct box find_box(const struct demand *demand)
{
    double xs[2 * SAMPLE_SIZE];
    double ys[2 * SAMPLE_SIZE];
    size_t count = 0;

    for (size_t i = 0; i < demand->count; i += sample_step(demand)) {
        const struct place ends[] = {demand->trips[i].origin,
                                     demand->trips[i].dest};

        for (size_t end = 0; end < 2 && is_known(ends[end]); end++) {
            xs[count] = demand_point(demand, ends[end]).x;
            ys[count++] = demand_point(demand, ends[end]).y;
        }
    }
    return (struct box){{quantile(xs, count, 0.1), quantile(ys, count, 0.1)},
                        {quantile(xs, count, 0.9), quantile(ys, count, 0.9)}};
}

/* Plain seconds and whole metres are the marks of a town that was made up. */
static bool is_made_up(const struct demand *demand)
{
    if (demand->clock == CALENDAR_TIME || demand->place_kind != METRES)
        return false;
    for (size_t i = 0; i < demand->count; i += sample_step(demand)) {
        const struct place ends[] = {demand->trips[i].origin,
                                     demand->trips[i].dest};

        for (size_t end = 0; end < 2 && is_known(ends[end]); end++)
            if (fmod(ends[end].x, demand->steps_per_unit) != 0 ||
                fmod(ends[end].y, demand->steps_per_unit) != 0)
                return false;
    }
    return true;
}

static bool fail_degrees(const struct demand *demand, struct box box,
                         struct failure *failure)
{
    const bool x_is_latitude =
        fabs(box.low.y) > 90 || (is_polar(box.low.y) && !is_polar(box.low.x));
    const int lat = x_is_latitude ? PART_X : PART_Y;
    const int lon = x_is_latitude ? PART_Y : PART_X;

    return FAIL(
        failure,
        "%s: x and y such as %.3f and %.3f look like degrees, not metres.\n"
        "If so, give --column "
        "'origin_lat=%s,origin_lon=%s,dest_lat=%s,dest_lon=%s'; if not, --unit "
        "place=m.",
        demand->origins[0].file, box.low.x, box.low.y,
        column_for(demand, ROLE_ORIGIN + lat),
        column_for(demand, ROLE_ORIGIN + lon),
        column_for(demand, ROLE_DEST + lat),
        column_for(demand, ROLE_DEST + lon));
}

static bool check_ride_length(const struct demand *demand,
                              const struct usual_ride *usual, const char *file,
                              struct failure *failure)
{
    const bool is_tiny = usual->lengths >= ENOUGH && usual->metres < 100;
    const bool crawls = isnan(usual->speed) || usual->speed < 0.1 * KM_H;
    const bool may_be_a_toy =
        demand->clock != CALENDAR_TIME &&
        (demand->options.table.travel_is_given ||
         demand->place_kind == ZONE_IDS || is_made_up(demand));

    if (!is_tiny || !crawls || may_be_a_toy)
        return true;
    return FAIL(failure,
                "%s: the usual ride is %.2g m long, so x and y look like "
                "kilometres or miles.\n"
                "Say which with --unit place=km, place=mi or place=m.",
                file, usual->metres);
}

bool demand_check_centres(const struct demand *demand, const char *file,
                          struct failure *failure)
{
    if (demand->place_kind != ZONE_IDS || !demand->zones.centres_in_metres ||
        demand->options.table.place_unit)
        return true;

    const struct usual_ride usual = find_usual_ride(demand);
    return check_ride_length(demand, &usual, file, failure);
}

static bool check_metres(const struct demand *demand,
                         const struct usual_ride *usual,
                         struct failure *failure)
{
    const struct box box = find_box(demand);

    if (looks_like_degrees(box) && !(usual->speed > 0.1 * KM_H) &&
        usual->metres < 1)
        return fail_degrees(demand, box, failure);
    if (!check_ride_length(demand, usual, demand->origins[0].file, failure))
        return false;

    const double ratio =
        recorded_over_straight(demand, ENOUGH) * demand->distance_unit;
    if (ratio > 0 && (ratio < 0.8 || ratio > 100))
        return FAIL(
            failure,
            "%s: with x and y in metres, %s is %.2g times the straight line.\n"
            "Give their unit, as in --unit place=%s, or leave it out with "
            "--column distance=none.",
            demand->origins[0].file, column_for(demand, ROLE_DISTANCE), ratio,
            ratio < 1 ? "ft"
                      : nearest_unit(ratio / CIRCUITY, OF_LENGTH)->symbol);
    return true;
}

/* The role whose unit sets a ride's length; or ABSENT, if dated times do. */
static int role_of_rides(const struct demand *demand)
{
    if (demand->readings.files[0].names[ROLE_DURATION])
        return ROLE_DURATION;
    if (demand->clock != PLAIN_SECONDS)
        return ABSENT;
    if (demand->readings.files[0].names[ROLE_REQUEST_TIME])
        return ROLE_REQUEST_TIME;
    return demand->readings.files[0].names[ROLE_PICKUP_TIME]
               ? ROLE_PICKUP_TIME
               : ROLE_EARLIEST_PICKUP;
}

/* The unit of time that would give the rides a taxi's speed; or null. */
static const struct file_unit *better_unit(const struct demand *demand,
                                           int role, double speed)
{
    const char *symbol =
        role == ABSENT ? NULL : demand->readings.files[0].units[role];
    const struct file_unit *given =
        symbol ? find_unit(cell_of(symbol), OF_TIME) : NULL;

    if (!given)
        return NULL;

    const double wanted = given->size * speed / CITY_SPEED;
    const struct file_unit *unit = nearest_unit(wanted, OF_TIME);
    return fabs(log(unit->size / wanted)) < log(4) ? unit : NULL;
}

static bool fail_speed(const struct demand *demand, double speed,
                       struct failure *failure)
{
    const int role = role_of_rides(demand);
    const struct file_unit *unit = better_unit(demand, role, speed);
    char *advice = NULL;

    append_text(&advice, "Check the columns of the places and times");
    if (unit)
        append_text(&advice, ", or give the unit, as in --unit %s=%s",
                    role_names[role], unit->symbol);
    if (demand->place_kind == METRES)
        append_text(&advice, ", or that of x and y, as in --unit place=%s",
                    speed < CITY_SPEED ? "km" : "ft");
    record_failure(
        failure,
        "%s: the usual ride goes at %s, which is far too %s for a taxi.\n%s.\n"
        "If the file is right, say how fast empty taxis go with --speed.",
        demand->origins[0].file,
        say_speed(speed < 100 ? speed : round(speed / KM_H) * KM_H).text,
        speed < CITY_SPEED ? "slow" : "fast", advice);
    free(advice);
    return false;
}

/* The fewer the rides, the wilder their speed must be. */
static bool is_impossible(const struct demand *demand,
                          const struct usual_ride *usual)
{
    const bool dated = demand->clock == CALENDAR_TIME;
    const bool may_be_feet = dated && demand->place_kind == METRES;

    if (usual->lengths >= ENOUGH)
        return usual->speed > (may_be_feet ? 120 : 200) * KM_H ||
               (usual->speed < 0.7 * KM_H && !is_made_up(demand));
    return dated && (usual->speed > 500 * KM_H ||
                     (usual->speed < 0.05 * KM_H && usual->lengths > 1));
}

/* With nothing to measure, the rides' length in time is all there is. */
static bool check_brief_rides(const struct demand *demand,
                              struct failure *failure)
{
    double rides[SAMPLE_SIZE];
    size_t count = 0;

    for (size_t i = 0; i < demand->count; i += sample_step(demand))
        if (demand->trips[i].origin.x != demand->trips[i].dest.x &&
            !isnan(demand->trips[i].ride))
            rides[count++] = demand->trips[i].ride;

    const double usual = median(rides, count);
    if (count < ENOUGH || usual >= MINUTE || demand->clock == PLAIN_SECONDS ||
        role_of_rides(demand) != ROLE_DURATION)
        return true;
    return FAIL(failure,
                "%s: the usual ride between two zones takes %.2g s, so %s may "
                "be in another unit.\n"
                "Say which with --unit duration=%s or --unit duration=s.",
                demand->origins[0].file, usual,
                column_for(demand, ROLE_DURATION), usual < 1.5 ? "h" : "min");
}

/* Whether the user has vouched for the rides, with a travel model or units. */
static bool is_vouched_for(const struct demand *demand)
{
    const struct table_options *options = &demand->options.table;
    const int role = role_of_rides(demand);

    return options->travel_is_given || options->place_unit ||
           (role != ABSENT && options->units[role]);
}

bool check_physics(struct demand *demand, struct failure *failure)
{
    if (demand->readings.count == 0) /* the built-in city */
        return true;

    const struct usual_ride usual = find_usual_ride(demand);
    const bool vouched = is_vouched_for(demand);
    if (demand->place_kind == METRES && !demand->options.table.place_unit &&
        !check_metres(demand, &usual, failure))
        return false;
    if (is_impossible(demand, &usual) && !vouched)
        return fail_speed(demand, usual.speed, failure);
    if (is_impossible(demand, &usual) && usual.lengths >= ENOUGH &&
        demand->clock == CALENDAR_TIME)
        demand->odd_speed = usual.speed;
    if (demand->place_kind == LAT_LON && usual.metres > LONGEST_USUAL_RIDE &&
        !vouched)
        return FAIL(failure,
                    "%s: the usual ride is %.0f km long. Check the place "
                    "columns for a lost minus sign.\n"
                    "If the file is right, say how fast taxis go with --speed.",
                    demand->origins[0].file, usual.metres / 1000);
    return vouched || usual.lengths >= ENOUGH ||
           demand->place_kind != ZONE_IDS || check_brief_rides(demand, failure);
}
