#include "config.h"

#include "policy/rules.h"

#include <assert.h>
#include <string.h>

enum { SHARED_SEATS = 4 };

#define RULE(name) &(name),
static const struct rule *const rules[] = {
#include "policy/rules.def"
    NULL};

const struct rule *rule_for(enum setting setting, size_t value)
{
    for (size_t i = 0; rules[i]; i++)
        if (rules[i]->setting == setting && value-- == 0)
            return rules[i];
    return NULL;
}

const struct rule *chosen_rule(const struct settings *settings,
                               enum setting setting)
{
    const double value = settings->values[setting];

    return setting_kinds[setting].domain.quantity == RULE_CHOICE &&
                   !isnan(value)
               ? rule_for(setting, (size_t)value)
               : NULL;
}

struct words choice_name(enum setting setting, size_t value)
{
    const char *word = setting_kinds[setting].argument;

    if (setting_kinds[setting].domain.quantity == RULE_CHOICE)
        return say("%s", rule_for(setting, value)
                             ? rule_for(setting, value)->name
                             : "");
    for (; value > 0; value--)
        word = strchr(word, '|') ? strchr(word, '|') + 1 : "";
    return say("%.*s", (int)strcspn(word, "|"), word);
}

double choice_value(enum setting setting, const char *name)
{
    for (size_t value = 0; *choice_name(setting, value).text; value++)
        if (strcmp(choice_name(setting, value).text, name) == 0)
            return (double)value;
    return NAN;
}

void complete_settings(struct settings *settings)
{
    const struct rule *dispatch = chosen_rule(settings, SETTING_DISPATCH);

    if (dispatch && isnan(settings->values[SETTING_SEATS]))
        settings->values[SETTING_SEATS] =
            dispatch->shares_rides ? SHARED_SEATS : INFINITY;
}

struct policy policy_of(const struct settings *settings)
{
    /* Bookings come first, so that no free taxi is taken from under them. */
    struct policy policy = {{&bookings_rule, &low_battery_rule}, 2};

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct rule *rule = chosen_rule(settings, setting);

        if (!rule)
            continue;
        assert(policy.count + 2 < MOST_RULES);
        policy.rules[policy.count++] = rule;
    }
    policy.rules[policy.count++] = &long_rides_rule;
    if (chosen_rule(settings, SETTING_REPOSITION) == &demand_rule)
        policy.rules[policy.count++] = &homing_rule;
    return policy;
}
