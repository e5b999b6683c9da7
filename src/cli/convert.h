/* Options' values as numbers. Each exits with a usage error on a bad one. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "cli/options.h"
#include "study/grid.h"

/* The position of `text` among the choices, which end in null. */
size_t to_choice(const struct arguments *arguments, enum option_id id,
                 const char *text, const char *const choices[]);
/* The option must be given or have a default. */
double option_value(const struct arguments *arguments, enum option_id id,
                    struct domain domain);
/* Takes lists (a,b) and ranges (from:to:step). */
struct setting_list option_list(const struct arguments *arguments,
                                enum option_id id, struct domain domain);
uint64_t option_seed(const struct arguments *arguments);

/* The position of its value among those in its row. */
int option_choice(const struct arguments *arguments, enum option_id id);

/* An integer as Python's int() takes it, of any size. */
bool is_python_integer(const char *text);

#endif
