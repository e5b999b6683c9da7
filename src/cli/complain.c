#include "config.h"

#include "cli/complain.h"

#include "cli/meter.h"
#include "cli/outfile.h"
#include "output/escape.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

void complain(const char *message)
{
    fputs("taxisim: ", stderr);
    put_plain(stderr, message);
    putc('\n', stderr);
}

/* Other threads may be running, so nothing is unwound. */
static _Noreturn void quit(int status)
{
    discard_outputs();
    _exit(status);
}

void die(const struct failure *failure)
{
    meter_clear();
    complain(failure->message);
    quit(EXIT_FAILURE);
}

void die_of_memory(void)
{
    die(&(struct failure){"out of memory"});
}

void die_of_usage(const struct arguments *arguments, const char *format, ...)
{
    const char *name = arguments->command->name;
    char message[512];
    va_list details;

    va_start(details, format);
    vsnprintf(message, sizeof message, format, details);
    va_end(details);
    meter_clear();
    complain(message);
    fprintf(stderr, "Try 'taxisim %s%s--help'.\n", name, *name ? " " : "");
    quit(EXIT_USAGE);
}
