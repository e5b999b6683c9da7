/* A cell: bytes that belong to someone else, with no terminator. */
#ifndef INPUT_CELL_H
#define INPUT_CELL_H

#include "base/ascii.h"

#include <string.h>

struct cell {
    const char *text;
    size_t length;
};

/* For "%.*s": no message needs more of a cell than this. */
#define SHOW_CELL(cell)                                                        \
    (int)((cell).length < 40 ? (cell).length : 40), (cell).text

static inline struct cell cell_of(const char *text)
{
    return (struct cell){text, strlen(text)};
}

static inline struct cell cell_trim(struct cell cell)
{
    while (cell.length && is_blank(cell.text[cell.length - 1]))
        cell.length--;
    while (cell.length && is_blank(*cell.text)) {
        cell.text++;
        cell.length--;
    }
    return cell;
}

/* Takes what comes before the next separator, and that, from `rest`. */
static inline struct cell next_part(struct cell *rest, char separator)
{
    const char *end =
        rest->length ? memchr(rest->text, separator, rest->length) : NULL;
    const struct cell part = {rest->text,
                              end ? (size_t)(end - rest->text) : rest->length};

    if (end)
        *rest = (struct cell){end + 1, rest->length - part.length - 1};
    else
        rest->length = 0;
    return part;
}

/* Ignores the case of ASCII letters. */
static inline bool cell_is(struct cell cell, const char *text)
{
    for (size_t i = 0; i < cell.length; i++)
        if (!text[i] || to_lower(cell.text[i]) != to_lower(text[i]))
            return false;
    return text[cell.length] == '\0';
}

#endif
