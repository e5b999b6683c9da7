/* The rules that settings choose among. */
#ifndef POLICY_RULES_H
#define POLICY_RULES_H

#include "fleet/rule.h"

#define RULE(name) extern const struct rule name;
#include "policy/rules.def"
#undef RULE

/* The rule that a setting's value chooses, or null past the last. */
const struct rule *rule_for(enum setting setting, size_t value);
/* The value that chooses a rule, or NaN. */
double rule_value(enum setting setting, const char *name);
struct policy policy_of(const struct settings *settings);

#endif
