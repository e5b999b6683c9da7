#include "config.h"

#include "output/assumptions.h"

#include "base/memory.h"
#include "output/fleet_files.h"
#include "policy/rules.h"

#include <stdlib.h>
#include <string.h>

static bool a_rule_uses(const struct settings *variant, enum setting used)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (chosen_rule(variant, setting) &&
            chosen_rule(variant, setting)->uses >> used & 1)
            return true;
    return false;
}

bool is_mentioned(const struct settings *variant, enum setting setting)
{
    const double value = variant->values[setting];

    if (isnan(value))
        return false;
    switch (setting_kinds[setting].mention) {
    case MENTION_ALWAYS:
        return true;
    case MENTION_UNLESS_NEUTRAL:
        return value != setting_kinds[setting].neutral;
    case MENTION_IF_A_RULE_USES_IT:
        return a_rule_uses(variant, setting);
    default:
        return false;
    }
}

/*
 * Whether every variant mentions a setting, with the value that `like` has.
 * Unless `rule` is SETTING_COUNT, only those with its choice of rule count.
 */
static bool holds_throughout(const struct grid *grid, enum setting setting,
                             const struct settings *like, enum setting rule)
{
    for (size_t i = 0; i < grid_size(grid); i++) {
        const struct settings variant = grid_variant(grid, i);

        if (rule != SETTING_COUNT && variant.values[rule] != like->values[rule])
            continue;
        if (variant.values[setting] != like->values[setting] ||
            !is_mentioned(&variant, setting))
            return false;
    }
    return true;
}

static struct words say_assumption(const struct settings *variant,
                                   enum setting setting)
{
    const struct setting_kind *kind = &setting_kinds[setting];

    if (kind->domain.quantity == RULE_CHOICE)
        return say("%s", chosen_rule(variant, setting)->assumption);
    return say("%s%s%s", kind->before ? kind->before : "",
               say_setting(variant, setting).text,
               kind->after ? kind->after : "");
}

/* Adds what goes with a variant's choice of a rule, and not with all. */
static void add_own_assumptions(char **text, const struct grid *grid,
                                const struct settings *variant,
                                enum setting rule)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (!is_mentioned(variant, setting) ||
            !holds_throughout(grid, setting, variant, rule) ||
            holds_throughout(grid, setting, variant, SETTING_COUNT))
            continue;

        const struct words phrase = say_assumption(variant, setting);
        const struct words name = say_setting(variant, rule);
        /* "batch dispatch" adds nothing to the name "batch". */
        if (setting != rule ||
            strncmp(phrase.text, name.text, strlen(name.text)) != 0)
            append_text(text, "%s%s", *text ? ", " : "", phrase.text);
    }
}

static bool lists_rules(const struct grid *grid, enum setting setting)
{
    return setting_kinds[setting].domain.quantity == RULE_CHOICE &&
           grid->lists[setting].count > 1;
}

char *own_assumptions(const struct grid *grid, const struct settings *variant)
{
    char *text = NULL;

    for (enum setting rule = 0; rule < SETTING_COUNT; rule++)
        if (lists_rules(grid, rule))
            add_own_assumptions(&text, grid, variant, rule);
    return text;
}

void note_rules(struct setup *setup, const struct grid *grid)
{
    size_t stride = 1;

    for (enum setting rule = 0; rule < SETTING_COUNT; rule++) {
        for (size_t i = 0;
             lists_rules(grid, rule) && i < grid->lists[rule].count; i++) {
            const struct settings variant = grid_variant(grid, i * stride);
            char *own = NULL;

            add_own_assumptions(&own, grid, &variant, rule);
            if (own)
                record_clause(&setup->notes, "Rules", "only for %s: %s",
                              say_setting(&variant, rule).text, own);
            free(own);
        }
        stride *= grid->lists[rule].count;
    }
}

static void assume(struct setup *setup, struct words phrase)
{
    record_clause(&setup->notes, "Assumed", "%s", phrase.text);
    append_text(&setup->assumptions, "%s%s", setup->assumptions ? ", " : "",
                phrase.text);
}

/* What the travel model had to make up. */
static void assume_travel(struct setup *setup, const struct travel *travel,
                          const struct grid *grid)
{
    if (travel->model->in_metres && !travel->is_fitted &&
        isnan(grid->lists[SETTING_SPEED].values[0]))
        assume(setup, travel->model->has_roads
                          ? say("roads with no traffic")
                          : say("a guessed speed of %s",
                                say_speed(travel->usual_speed).text));
    if (travel->off_road_share >= LARGE_SHARE)
        assume(setup, say("straight lines off the roads for %s of requests",
                          say_percent(travel->off_road_share).text));
}

void note_assumptions(struct setup *setup, const struct scenario *scenario,
                      const struct grid *grid, bool is_bound)
{
    const struct settings first = grid_variant(grid, 0);

    assume_travel(setup, scenario->travel, grid);
    if (scenario->period.warmup == 0 && scenario->roster_count == 0 &&
        !is_bound)
        assume(setup, say("an idle start"));
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (!holds_throughout(grid, setting, &first, SETTING_COUNT) ||
            (is_bound && !setting_kinds[setting].shapes_bound))
            continue;

        const double overridden = share_overridden(scenario, setting);
        if (overridden < 1)
            assume(setup,
                   say("%s%s", say_assumption(&first, setting).text,
                       overridden > 0 ? " where --fleet does not say" : ""));
    }
}
