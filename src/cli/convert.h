/* Options' values as numbers. Each exits with a usage error on a bad one. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "cli/options.h"
#include "study/grid.h"

enum quantity { WHOLE, NUMBER, DURATION, SPEED, DISTANCE, SHARE };

/* What an option may be. Both limits are included. */
struct domain {
    enum quantity quantity;
    double least, most;
    const char *const *choices; /* if not null, the rest is ignored */
};

/* For a least value that must be more than zero. */
#define ABOVE_ZERO 1e-9

double to_choice(const struct arguments *arguments, enum option_id id,
                 const char *text, const char *const choices[]);
/* The option must be given or have a default. */
double option_value(const struct arguments *arguments, enum option_id id,
                    struct domain domain);
/* Takes lists (a,b) and ranges (from:to:step), except in run. */
struct setting_list option_list(const struct arguments *arguments,
                                enum option_id id, struct domain domain);
uint64_t option_seed(const struct arguments *arguments);

static inline int option_choice(const struct arguments *arguments,
                                enum option_id id, const char *const choices[])
{
    return (int)to_choice(arguments, id, option_text(arguments, id), choices);
}

/* An integer as Python's int() takes it, of any size. */
bool is_python_integer(const char *text);

#endif
