/* The kinds of file that are not plain text, and what opens each. */
#ifndef INPUT_CONTAINERS_H
#define INPUT_CONTAINERS_H

#include "input/cell.h"
#include "input/converter.h"

struct container {
    const char *magic; /* first bytes; '?' is any, and ' ' any white space */
    const char *mark;  /* what must come soon after, or null */
    struct converter converter;
    const char *advice; /* how to convert what has no command */
    bool has_sheets;
};

/* Files are known by their first bytes, since names mislead. Null for text. */
const struct container *identify_container(struct cell head);

#endif
