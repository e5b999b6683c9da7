/* A position in a cell, for the parsers of values. */
#ifndef INPUT_CURSOR_H
#define INPUT_CURSOR_H

#include "input/cell.h"

struct cursor {
    const char *at, *end;
};

static inline struct cursor cursor_on(struct cell cell)
{
    return (struct cursor){cell.text, cell.text + cell.length};
}

static inline bool at_end(const struct cursor *cursor)
{
    return cursor->at == cursor->end;
}

static inline bool at_digit(const struct cursor *cursor)
{
    return !at_end(cursor) && is_digit(*cursor->at);
}

static inline bool at_letter(const struct cursor *cursor)
{
    return !at_end(cursor) && is_letter(*cursor->at);
}

static inline bool next_is(const struct cursor *cursor, const char *choices)
{
    bool found = false;

    for (; *choices && !at_end(cursor); choices++)
        found |= *cursor->at == *choices;
    return found;
}

static inline bool take(struct cursor *cursor, const char *choices)
{
    const bool found = next_is(cursor, choices);

    cursor->at += found;
    return found;
}

/* Ignores the case of ASCII letters. */
static inline bool take_text(struct cursor *cursor, const char *text)
{
    const char *at = cursor->at;

    for (; *text; text++, at++)
        if (at == cursor->end || to_lower(*at) != to_lower(*text))
            return false;
    cursor->at = at;
    return true;
}

/* The position from 1 of the first text that comes next, or 0. */
static inline size_t take_any(struct cursor *cursor, const char *const texts[],
                              size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (take_text(cursor, texts[i]))
            return i + 1;
    return 0;
}

static inline struct cell take_letters(struct cursor *cursor)
{
    const char *start = cursor->at;

    while (at_letter(cursor))
        cursor->at++;
    return (struct cell){start, (size_t)(cursor->at - start)};
}

/* A no-break or thin space, or a mark of direction, in UTF-8 or Latin-1. */
static inline bool take_odd_space(struct cursor *cursor)
{
    static const char *const spaces[] = {"\xc2\xa0", "\xa0",   "\u202f",
                                         "\u2009",   "\u200e", "\u200f"};

    return !at_end(cursor) && (unsigned char)*cursor->at > 127 &&
           take_any(cursor, spaces, sizeof spaces / sizeof *spaces);
}

/* Passes any of `choices`, and odd spaces. */
static inline void skip(struct cursor *cursor, const char *choices)
{
    while (!at_digit(cursor) &&
           (take(cursor, choices) || take_odd_space(cursor)))
        continue;
}

#endif
