/* The units in which files give times and lengths. */
#ifndef INPUT_UNITS_H
#define INPUT_UNITS_H

#include "input/cell.h"

enum dimension { OF_TIME, OF_LENGTH, DIMENSIONS };

struct file_unit {
    const char *symbol;
    enum dimension dimension;
    double size;          /* in seconds or metres */
    const char *words[5]; /* its other names; the first is the full one */
};

/* By its symbol or another name; or null. */
const struct file_unit *find_unit(struct cell name, enum dimension dimension);
/* The unit whose size is nearest to this one, as a ratio. */
const struct file_unit *nearest_unit(double size, enum dimension dimension);

static inline double size_of_unit(const struct file_unit *unit)
{
    return unit ? unit->size : 1;
}

#endif
