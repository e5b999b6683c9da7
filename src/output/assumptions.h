/* Which settings a summary states as its assumptions, and in what words. */
#ifndef OUTPUT_ASSUMPTIONS_H
#define OUTPUT_ASSUMPTIONS_H

#include "output/setup.h"

/* Those of every variant. */
void note_assumptions(struct setup *setup, const struct scenario *scenario,
                      const struct grid *grid, bool is_bound);
/* With a list of rules, those that go with each. */
void note_rules(struct setup *setup, const struct grid *grid);

/* Whether a summary of the variant would state the setting. */
bool is_mentioned(const struct settings *variant, enum setting setting);
/* With a list of rules, what only this variant's assume; or null. Free it. */
char *own_assumptions(const struct grid *grid, const struct settings *variant);

#endif
