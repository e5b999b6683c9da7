#include "config.h"

#include "output/promise.h"

#include "base/memory.h"
#include "fleet/room.h"

#include <stdlib.h>

#define MUCH_OF_THE_MAP 0.2 /* of the requests */

struct words say_promise(const struct settings *variant)
{
    return isinf(variant->values[SETTING_WITHIN])
               ? say("in the end")
               : say("within %s", say_setting(variant, SETTING_WITHIN).text);
}

static const char *noun_of(const struct detail *detail, enum group_kind kind)
{
    const bool has_zones =
        detail->breakdown.scenario->demand->place_kind == ZONE_IDS;
    const char *const nouns[GROUP_KINDS] = {
        [BY_HOUR] = "hour",
        [BY_DAY] = "day",
        [BY_AREA] = has_zones ? "zone" : "area",
        [BY_HOUR_OF_EACH_DAY] = "single hour"};

    return nouns[kind];
}

static struct group_count count_of(const struct detail *detail,
                                   enum group_kind kind)
{
    return judge_groups(&detail->breakdown.scenario->grouping,
                        detail->breakdown.means, kind,
                        detail->variant.values[SETTING_SHARE]);
}

static bool is_promised(const struct sizing *sizing, enum group_kind kind)
{
    return must_pass(sizing->strictness, kind) &&
           count_of(&sizing->detail, kind).judged > 0;
}

bool judges_groups(const struct sizing *sizing)
{
    return is_promised(sizing, BY_HOUR) || is_promised(sizing, BY_DAY) ||
           is_promised(sizing, BY_AREA);
}

/* "a, b and c", or null for none. */
static char *join(const struct words items[], size_t count)
{
    char *text = NULL;

    for (size_t i = 0; i < count; i++)
        append_text(&text, "%s%s",
                    i == 0          ? ""
                    : i + 1 < count ? ", "
                                    : " and ",
                    items[i].text);
    return text;
}

static struct words say_every(const struct detail *detail, enum group_kind kind)
{
    return say("%s every %s%s", kind == BY_DAY ? "on" : "in",
               kind == BY_HOUR_OF_EACH_DAY ? "hour of every day"
                                           : noun_of(detail, kind),
               count_of(detail, kind).thin > 0 ? " that can be judged" : "");
}

char *name_target(const struct sizing *sizing)
{
    const struct detail *detail = &sizing->detail;
    const struct settings *variant = &detail->variant;
    const bool is_hourly = is_promised(sizing, BY_HOUR_OF_EACH_DAY);
    struct words groups[GROUP_KINDS];
    size_t count = 0;

    if (is_hourly)
        groups[count++] = say_every(detail, BY_HOUR_OF_EACH_DAY);
    for (enum group_kind kind = is_hourly ? BY_AREA : BY_HOUR; kind <= BY_AREA;
         kind++)
        if (is_promised(sizing, kind))
            groups[count++] = say_every(detail, kind);

    char *where = join(groups, count);
    char *target = format_text(
        "%s of requests %s%s%s", say_setting(variant, SETTING_SHARE).text,
        say_promise(variant).text, where ? " " : "", where ? where : "");
    if (!isnan(variant->values[SETTING_MAX_LOST]))
        append_text(&target, ", losing at most %s",
                    say_setting(variant, SETTING_MAX_LOST).text);
    free(where);
    return target;
}

/* A lone group is the whole over again. */
static bool is_worth_counting(enum group_kind kind, struct group_count count)
{
    return kind != BY_HOUR_OF_EACH_DAY && count.judged > 0 &&
           count.judged + count.thin > 1;
}

char *name_misses(const struct detail *detail)
{
    struct words counts[GROUP_KINDS];
    size_t kinds = 0;

    for (enum group_kind kind = 0; kind < GROUP_KINDS; kind++) {
        const struct group_count count = count_of(detail, kind);

        if (is_worth_counting(kind, count))
            counts[kinds++] =
                say("%s of %s", say_count((double)count.missed).text,
                    say_many((double)count.judged, noun_of(detail, kind)).text);
    }
    return join(counts, kinds);
}

/* Nearly every map has a few thin areas at its edge. */
static bool hides_much(enum group_kind kind, struct group_count count)
{
    return is_worth_counting(kind, count) &&
           (kind != BY_AREA || count.thin_share >= MUCH_OF_THE_MAP);
}

static struct words say_thin(const struct detail *detail, enum group_kind kind,
                             struct group_count count)
{
    const struct words groups =
        say_many((double)count.thin, noun_of(detail, kind));

    if (count.judged == 0)
        return say("%s%s", count.thin > 1 ? "all " : "", groups.text);
    return kind == BY_AREA ? say("%s with %s of the riders", groups.text,
                                 say_percent(count.thin_share).text)
                           : groups;
}

char *name_thin_groups(const struct detail *detail,
                       struct strictness strictness)
{
    struct words counts[GROUP_KINDS];
    size_t kinds = 0;
    size_t thin = 0;

    for (enum group_kind kind = 0; kind < GROUP_KINDS; kind++) {
        const struct group_count count = count_of(detail, kind);

        if (count.thin == 0 ||
            !(must_pass(strictness, kind) || hides_much(kind, count)))
            continue;
        thin += count.thin;
        counts[kinds++] = say_thin(detail, kind, count);
    }

    char *text = join(counts, kinds);
    if (text)
        append_text(&text, " %s too thin to judge (under %d requests)",
                    thin == 1 ? "is" : "are", FEWEST_TO_JUDGE);
    return text;
}

struct words say_accessible(const struct detail *detail)
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const struct rooms rooms = rooms_of(scenario, &detail->variant);
    const uint32_t count = count_vehicles(scenario, &detail->variant);
    const bool has_shifts = count > detail->variant.values[SETTING_TAXIS];
    uint32_t accessible = 0;

    for (uint32_t i = 0; i < count; i++)
        accessible += room_in(&rooms, i).wheelchairs > 0;
    if (accessible == count)
        return say("%s", "");
    return say("%s of %s accessible", say_count(accessible).text,
               say_many(count, has_shifts ? "shift" : "taxi").text);
}

bool fails_wheelchairs(const struct findings *findings, size_t index)
{
    const struct result *results = results_for(findings, index);
    const size_t count = replications_for(findings, index);
    const double share =
        grid_variant(findings->grid, index).values[SETTING_SHARE] - 1e-12;

    return metric_mean(results, count, METRIC_SERVICE_LEVEL) >= share &&
           metric_mean(results, count, METRIC_WHEELCHAIR_LEVEL) < share;
}

struct words say_but_wheelchairs(const struct findings *findings, size_t index)
{
    const struct detail *detail = detail_for(findings, index);
    const double level =
        metric_mean(results_for(findings, index),
                    replications_for(findings, index), METRIC_WHEELCHAIR_LEVEL);

    if (!fails_wheelchairs(findings, index))
        return say("%s", "");

    const struct words but =
        level > 0
            ? say(", but only %s of wheelchair riders", say_percent(level).text)
            : say(", but no wheelchair rider");
    const struct words fleet = detail ? say_accessible(detail) : say("%s", "");
    return *fleet.text ? say("%s, with %s", but.text, fleet.text) : but;
}

const char *other_fault(const struct trial *trial,
                        const struct settings *variant)
{
    const double share = variant->values[SETTING_SHARE];

    if (trial->level.mean >= share && borrows(trial))
        return "borrows energy";
    return floor_of(trial->level) >= share && !surely_passes(trial, variant)
               ? "loses too many"
               : NULL;
}
