/* The ways the program ends badly. Each leaves no output file half written. */
#ifndef CLI_COMPLAIN_H
#define CLI_COMPLAIN_H

#include "base/failure.h"
#include "cli/options.h"

enum { EXIT_USAGE = 2 };

void complain(const char *message);
_Noreturn void die(const struct failure *failure);
/* For at_quick_exit: only a lack of memory ends the program that way. */
void die_of_memory(void);
_Noreturn void die_of_usage(const struct arguments *arguments,
                            const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
