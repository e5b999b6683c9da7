/* The rules that settings choose among. */
#ifndef POLICY_RULES_H
#define POLICY_RULES_H

#include "base/words.h"
#include "fleet/rule.h"

#define RULE(name) extern const struct rule name;
#include "policy/rules.def"
#undef RULE

/* The rule that a setting's value chooses, or null past the last. */
const struct rule *rule_for(enum setting setting, size_t value);
/* Null unless the setting chooses a rule, and has a value. */
const struct rule *chosen_rule(const struct settings *settings,
                               enum setting setting);
/* For either kind of choice: its word, which is empty past the last. */
struct words choice_name(enum setting setting, size_t value);
/* NaN if there is no such word. */
double choice_value(enum setting setting, const char *name);

static inline bool is_choice(enum setting setting)
{
    const enum quantity quantity = setting_kinds[setting].domain.quantity;

    return quantity == CHOICE || quantity == RULE_CHOICE;
}

/* Gives the seats, if they were not given, the default of the rule chosen. */
void complete_settings(struct settings *settings);
struct policy policy_of(const struct settings *settings);

#endif
