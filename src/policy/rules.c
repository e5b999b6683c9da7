#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

#define RULE(name) &(name),
static const struct rule *const rules[] = {
#include "policy/rules.def"
};

const struct rule *rule_for(enum setting setting, size_t value)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i]->setting == setting && value-- == 0)
            return rules[i];
    return NULL;
}

double rule_value(enum setting setting, const char *name)
{
    for (size_t value = 0; rule_for(setting, value); value++)
        if (strcmp(rule_for(setting, value)->name, name) == 0)
            return (double)value;
    return NAN;
}

struct policy policy_of(const struct settings *settings)
{
    struct policy policy = {0};

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting_kinds[setting].domain.quantity != CHOICE)
            continue;
        assert(policy.count < MOST_RULES);
        policy.rules[policy.count++] =
            rule_for(setting, (size_t)settings->values[setting]);
    }
    return policy;
}
